import { useState } from "preact/hooks";
import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import { setupAt } from "../match/useViewpoint";
import { requestFromHouse } from "../protocol/house";
import type { Inspected, ReviewedMove, Snapshot } from "../protocol/messages";
import { server } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";
import { Button } from "../ui/Button";
import { capital, percent } from "../ui/format";
import { clearError, showError } from "../ui/Notices";
import { BetterLine } from "./BetterLine";
import { aMark, betterMove } from "./marks";
import "./review.css";

interface Props {
  now: Snapshot;
  /** One seat's marked moves. */
  mistakes: ReviewedMove[];
  onClose: () => void;
}

interface Attempt {
  after: Inspected;
  /** The expected score that it gives away, once that is known. */
  loss?: number;
  isBetter?: boolean;
}

/** A move passes if it would get no mark, and does better than the one that was played. */
async function judge(now: Snapshot, mistake: ReviewedMove, after: Inspected): Promise<Attempt> {
  const move = after.moves?.at(-1);
  if (move === mistake.best) return { after, loss: 0, isBetter: true };
  if (move === now.moves[mistake.ply]) return { after, loss: mistake.loss, isBetter: false };
  const asked = { type: "assess", ...setupAt(now, 0), moves: after.moves } as const;
  const [verdict] = (await requestFromHouse(asked)).moves;
  return {
    after,
    loss: verdict?.loss,
    isBetter: !verdict?.mark && (verdict?.loss ?? 1) < mistake.loss,
  };
}

function feedback({ loss, isBetter }: Attempt, name: string): string {
  if (loss === undefined) return `Looking at ${name}…`;
  if (!isBetter) return `No: ${name} gives away ${percent(loss)}. Try another move.`;
  return loss ? `Yes: ${name} is a good move.` : `Yes: ${name} is the best move.`;
}

function Exercise(props: Props & { index: number; onNext: () => void }) {
  const { now, mistakes, index, onNext, onClose } = props;
  const [ui, mistake] = [gameUi(now.game), mistakes[index] as ReviewedMove];
  const setup = setupAt(now, mistake.ply);
  const { answer: before, problem } = useAnswer({ type: "inspect", ...setup });
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const [isGivenUp, setGivenUp] = useState(false);
  if (!before) return <p class="empty">{problem ?? "Loading the position…"}</p>;

  async function play(move: string): Promise<boolean> {
    try {
      const moves = [...(setup.moves ?? []), move];
      const after = await server.request({ type: "inspect", ...setup, moves });
      setAttempt({ after });
      clearError();
      setAttempt(await judge(now, mistake, after));
      return true;
    } catch (error) {
      setAttempt(null);
      showError(error);
      return false;
    }
  }

  const start = { ...before, move: now.moves[mistake.ply - 1] };
  const shown = attempt && attempt.isBetter !== false && !isGivenUp ? attempt.after : null;
  const isDone = isGivenUp || attempt?.isBetter;
  const legal = shown || isDone ? [] : before.legal;
  return (
    <div class="match plain" data-game={now.game}>
      <section class="match-board" aria-label="Board">
        <div class="board">
          <ui.Board
            scene={shown ? { ...shown, move: shown.moves?.at(-1) } : start}
            search={isGivenUp ? betterMove(mistake, start) : null}
            focus={mistake.best}
            controls={{ seat: mistake.seat, legal, canPlay: legal.length > 0, play }}
            flipped={Object.keys(now.seats)[1] === mistake.seat}
          />
        </div>
      </section>
      <section class="practice-panel card stack" aria-label="Learn from your mistakes">
        <h1 class="eyebrow">
          Mistake {index + 1} of {mistakes.length}
        </h1>
        <h2>Find a better move for {capital(mistake.seat)}</h2>
        <p class="muted">
          {moveName(ui, now.notation[mistake.ply])} was {aMark(mistake)}: it gave away{" "}
          {percent(mistake.loss)} of the expected score.
        </p>
        <output aria-label="Feedback">
          {isGivenUp ? (
            <BetterLine now={now} move={mistake} />
          ) : (
            attempt && <b>{feedback(attempt, moveName(ui, attempt.after.notation.at(-1)))}</b>
          )}
        </output>
        <div class="actions">
          {!isDone && <Button onClick={() => setGivenUp(true)}>Show the answer</Button>}
          <Button look={isDone ? "primary" : undefined} onClick={onNext}>
            {index + 1 === mistakes.length ? "Finish" : isDone ? "Next" : "Skip"}
          </Button>
        </div>
        <Button look="quiet" icon="back" onClick={onClose}>
          Back to the game
        </Button>
      </section>
    </div>
  );
}

/** One's own marked moves in turn, each to be bettered on the board. */
export function Practice(props: Props) {
  const [index, setIndex] = useState(0);
  const onNext = () => (index + 1 < props.mistakes.length ? setIndex(index + 1) : props.onClose());
  return <Exercise key={index} {...props} index={index} onNext={onNext} />;
}
