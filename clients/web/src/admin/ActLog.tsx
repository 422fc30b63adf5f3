import { useState } from "preact/hooks";
import { useAnswer } from "../protocol/useAnswer";
import { Button } from "../ui/Button";
import { ago } from "../ui/format";
import { actsDone } from "./act";

export function ActLog() {
  const [before, setBefore] = useState<number>();
  const acts = useAnswer({ type: "acts", before }, 0, actsDone.value).answer?.acts ?? [];
  const oldest = acts.at(-1)?.number ?? 1;
  return (
    <section class="card stack" aria-label="Log">
      <h2>Log</h2>
      <ol class="acts">
        {acts.map(({ number, at, actor, action, player, name, detail }) => (
          <li key={number} class="spread">
            <span class="wraps">
              <b>{actor}</b>: {action} <b>{name ?? player}</b> <span class="muted">{detail}</span>
            </span>
            <span class="tag">{ago(at)}</span>
          </li>
        ))}
      </ol>
      {(before || oldest > 1) && (
        <div class="actions-row">
          <Button disabled={!before} onClick={() => setBefore(undefined)}>
            Newest
          </Button>
          <Button disabled={oldest === 1} onClick={() => setBefore(oldest)}>
            Older
          </Button>
        </div>
      )}
    </section>
  );
}
