import { analysisAddress } from "../analysis/address";
import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import { setupAt } from "../match/useViewpoint";
import type { ReviewedMove, Snapshot } from "../protocol/messages";
import { useAnswer } from "../protocol/useAnswer";

/** The move that the search prefers, and its line as a link to the analysis board. */
export function BetterLine({ now, move }: { now: Snapshot; move: ReviewedMove }) {
  const ui = gameUi(now.game);
  const line = [...now.moves.slice(0, move.ply), ...(move.line ?? [])];
  const { answer, pending } = useAnswer({ type: "inspect", ...setupAt(now, 0), moves: line });
  if (pending) return null;
  const written = (answer?.notation.slice(move.ply) ?? [move.best]).map((each) =>
    moveName(ui, each),
  );
  const place = { lines: [now.moves, line], line: 1, ply: move.ply + 1 };
  return (
    <>
      Better was <b>{written[0]}</b>
      {written.length > 1 ? ": " : ". "}
      <a href={analysisAddress(setupAt(now, 0), place)}>
        {written.length > 1 ? written.join(ui.notate ? " " : ", ") : "Analyse it"}
      </a>
    </>
  );
}
