import { type Hand, type Kit, moveName } from "../games/kit";
import type { Snapshot } from "../protocol/messages";
import { Button } from "../ui/Button";
import { press, useKeys } from "../ui/hooks";
import type { Hint } from "./useHint";

interface Props {
  hint: Hint;
  kit: Kit;
  now: Snapshot;
  hand: Hand | null;
}

/** Asks for a hint, then names it, and plays it on another click. */
export function HintButton({ hint: { given, isAwaited, ask }, kit, now, hand }: Props) {
  const canAsk = Boolean(hand?.legal.length);
  const isBarred = now.rated || Boolean(now.tournament);
  // Where hints are barred it asks all the same: the server's refusal gives the rule.
  const tryAsking = () => canAsk && ask();
  // The answer can come between the halves of a double click, which must not play it unseen.
  const click = ({ detail }: MouseEvent) =>
    given && canAsk && detail < 2 ? hand?.play(given.move) : tryAsking();
  const help = given ? "Play this move" : "Show a good move (H)";
  useKeys((event) => press(event, { h: tryAsking }));
  return (
    <Button
      icon="bulb"
      class={given ? "hint is-given" : "hint"}
      title={isBarred ? "Hints are for unrated matches" : help}
      aria-disabled={isBarred || !canAsk}
      aria-live="polite"
      onClick={click}
    >
      <span class="clip">
        {given ? `Try ${moveName(kit, given.notation)}` : isAwaited ? "Thinking…" : "Hint"}
      </span>
    </Button>
  );
}
