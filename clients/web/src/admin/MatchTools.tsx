import { useState } from "preact/hooks";
import { CarefulButton } from "../ui/CarefulButton";
import { TextField } from "../ui/fields";
import { act } from "./act";

export function MatchTools() {
  const [link, setLink] = useState("");
  const match = link.trim().split("?")[0]?.split("/").at(-1) ?? "";
  const manage = (action: "abort" | "annul", done: string) => () =>
    act({ type: "manage_match", match, action }, done);
  return (
    <section class="card stack" aria-label="Matches">
      <h2>Matches</h2>
      <p class="muted small">
        Abort one that is stuck. Annul a finished one, and ratings and standings are worked out
        again without it.
      </p>
      <TextField label="The match's link or id" value={link} maxLength={500} onChange={setLink} />
      <div class="actions-row">
        <CarefulButton label="Abort" onConfirm={manage("abort", "The match is called off.")} />
        <CarefulButton label="Annul" onConfirm={manage("annul", "The match is annulled.")} />
      </div>
    </section>
  );
}
