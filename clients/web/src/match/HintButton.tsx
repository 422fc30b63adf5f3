import { type GameUi, moveName, type PlayerControls } from "../games/ui";
import type { Snapshot } from "../protocol/messages";
import { rules } from "../protocol/session";
import { Button } from "../ui/Button";
import { press, useKeys } from "../ui/hooks";
import type { FollowedMatch } from "./FollowedMatch";
import { mySeats, namesOf, otherPeople } from "./seats";
import type { Hint } from "./useHint";

interface Props {
  match: FollowedMatch;
  hint: Hint;
  ui: GameUi;
  now: Snapshot;
  controls: PlayerControls | null;
}

const barsHints = ({ rated, tournament }: Snapshot) => rated || Boolean(tournament);

/** Asks for a hint, then names it, and plays it on another click. */
function AskButton({ hint: { given, isAwaited, ask }, ui, now, controls }: Props) {
  const canAsk = Boolean(controls?.legal.length);
  const isBarred = barsHints(now);
  // Where hints are barred it asks all the same: the server's refusal gives the rule.
  const tryAsking = () => canAsk && ask();
  // The answer can come between the halves of a double click, which must not play it unseen.
  const click = ({ detail }: MouseEvent) =>
    given && canAsk && detail < 2 ? controls?.play(given.move) : tryAsking();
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
      {given ? `Try ${moveName(ui, given.notation)}` : isAwaited ? "Thinking…" : "Hint"}
    </Button>
  );
}

/** Between people there are hints only once all of them agree. */
export function HintButton(props: Props) {
  const { match, now } = props;
  if (!rules.value.hints) return null;
  const others = otherPeople(now);
  const agrees = (seat: string) => Boolean(now.hints?.includes(seat));
  const hasAgreed = mySeats(now).every(agrees);
  if (!others.length || barsHints(now) || (hasAgreed && others.every(agrees)))
    return <AskButton {...props} />;
  const proposers = others.filter(agrees);
  const answer = proposers.length ? "Agree to hints" : "Propose hints";
  return (
    <Button
      icon="bulb"
      class="hint"
      title={
        proposers.length
          ? `${namesOf(now, proposers)} would like to play with hints`
          : "There are hints only if every player agrees"
      }
      onClick={() => match.ask({ type: "allow_hints", agree: !hasAgreed })}
    >
      {hasAgreed ? "Withdraw hints" : answer}
    </Button>
  );
}
