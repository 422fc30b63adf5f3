import { useState } from "preact/hooks";
import type { PlayerRecord, SignInCodes } from "../protocol/messages";
import { isOperator } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { actsDone } from "./act";
import { PlayerDialog } from "./PlayerDialog";

const TYPING_MS = 150;

export function PlayerList({ onCodes }: { onCodes: (codes: SignInCodes) => void }) {
  const [wish, setWish] = useState({ name: "", offset: 0 });
  const [chosen, setChosen] = useState<PlayerRecord | null>(null);
  const { answer, problem } = useAnswer({ type: "players", ...wish }, TYPING_MS, actsDone.value);
  const title = isOperator.value ? "Players" : "Pupils";
  const next = answer?.next;
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <TextField
        label="Find a name"
        value={wish.name}
        maxLength={64}
        onChange={(name) => setWish({ name, offset: 0 })}
      />
      {problem && <p class="problem">{problem}</p>}
      {answer?.players.length === 0 && <p class="empty">Nobody.</p>}
      <ul class="people">
        {answer?.players.map((each) => (
          <li key={each.player}>
            <button type="button" onClick={() => setChosen(each)}>
              <Icon name={each.kind} />
              <b class="clip">{each.name}</b>
              {each.online && <span class="tag">online</span>}
              {each.banned && <span class="tag">banned</span>}
              {each.role !== "player" && <span class="tag">{each.role}</span>}
            </button>
          </li>
        ))}
      </ul>
      {(next || wish.offset > 0) && (
        <div class="actions-row">
          <Button disabled={!wish.offset} onClick={() => setWish({ ...wish, offset: 0 })}>
            First
          </Button>
          <Button disabled={!next} onClick={() => next && setWish({ ...wish, offset: next })}>
            Next
          </Button>
        </div>
      )}
      {chosen && <PlayerDialog record={chosen} onCodes={onCodes} onClose={() => setChosen(null)} />}
    </section>
  );
}
