import { type Kit, moveName } from "../games/kit";
import type { Snapshot } from "../protocol/messages";
import { Button } from "../ui/Button";
import { press, useKeys } from "../ui/hooks";
import type { Hint } from "./useHint";

interface Props {
  hint: Hint;
  kit: Kit;
  now: Snapshot;
  /** Whether the board shows the viewer's turn. */
  canAsk: boolean;
}

/** Asks for a hint, and then names it. */
export function HintButton({ hint: { given, isAwaited, ask }, kit, now, canAsk }: Props) {
  const isBarred = now.rated || Boolean(now.tournament);
  // Where hints are barred it asks all the same: the server's refusal gives the rule.
  const tryAsking = () => canAsk && ask();
  useKeys((event) => press(event, { h: tryAsking }));
  return (
    <Button
      icon="bulb"
      class={given ? "hint is-given" : "hint"}
      title={isBarred ? "Hints are for unrated matches" : "Show a good move (H)"}
      aria-disabled={isBarred || !canAsk}
      aria-live="polite"
      onClick={tryAsking}
    >
      <span class="clip">
        {given ? `Try ${moveName(kit, given.notation)}` : isAwaited ? "Thinking…" : "Hint"}
      </span>
    </Button>
  );
}
