import { useState } from "preact/hooks";
import type { SignInCodes } from "../protocol/messages";
import { Button } from "../ui/Button";
import { CarefulButton } from "../ui/CarefulButton";
import { Field } from "../ui/fields";
import { base64 } from "../ui/files";
import { showError } from "../ui/Notices";
import { act } from "./act";

const MOST_BYTES = 2 ** 17;

export function ClassList({ onCodes }: { onCodes: (codes: SignInCodes) => void }) {
  const [names, setNames] = useState("");
  const show = (codes: SignInCodes | null) => codes && onCodes(codes);

  async function enrol(list?: Blob) {
    if (list && list.size > MOST_BYTES) showError("A class list has at most 128 KB.");
    else if (list) show(await act({ type: "enrol", data: await base64(list) }));
  }

  function chooseFile({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    enrol(input.files?.[0]);
    input.value = "";
  }

  return (
    <section class="card stack" aria-label="Class list">
      <h2>Class list</h2>
      <p class="muted small">
        Each new name gets a sign-in code. Everyone on the server can see these names.
      </p>
      <Field label="Names, one on each line">
        {(id) => (
          <textarea
            id={id}
            rows={4}
            value={names}
            onInput={(event) => setNames(event.currentTarget.value)}
          />
        )}
      </Field>
      <Field label="Or a CSV file">
        {(id) => <input id={id} type="file" accept=".csv,.tsv,.txt" onChange={chooseFile} />}
      </Field>
      <div class="actions-row">
        <Button look="primary" disabled={!names.trim()} onClick={() => enrol(new Blob([names]))}>
          Make codes
        </Button>
        <CarefulButton
          label="Replace all codes"
          onConfirm={() => act({ type: "reissue" }).then(show)}
        />
      </div>
    </section>
  );
}
