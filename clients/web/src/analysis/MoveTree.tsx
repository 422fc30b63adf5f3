import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import type { Setup } from "../protocol/messages";
import { useAnswer } from "../protocol/useAnswer";
import { useFollowCurrent } from "../ui/hooks";
import { branchPoint, movesMade, type Place, shared } from "./variations";

interface Props {
  setup: Setup;
  place: Place;
  onPlace: (place: Place) => void;
}

/** One line from where it branches off, with the lines that leave it in their places. */
function Line(props: Props & { index: number }) {
  const { setup, place, index, onPlace } = props;
  const { lines } = place;
  const [ui, moves, made] = [gameUi(setup.game), lines[index] ?? [], movesMade(place)];
  const { answer, problem } = useAnswer({ type: "inspect", ...setup, moves });
  const known = shared(moves, answer?.moves ?? []);
  const first = branchPoint(lines, index);
  const before = ui.pliesBefore?.(setup.position ?? "");
  const branches = [...lines.keys()].filter((other) => {
    const from = branchPoint(lines, other);
    return other > index && lines.findIndex((l) => shared(lines[other] ?? [], l) >= from) === index;
  });

  function numberOf(ply: number, isResumed: boolean): string {
    if (before === undefined) return `${ply + 1}. `;
    const number = Math.floor((before + ply) / 2) + 1;
    return (before + ply) % 2 === 0 ? `${number}. ` : isResumed ? `${number}… ` : "";
  }

  const leaving = (ply: number) =>
    branches.filter((other) => Math.min(branchPoint(lines, other), moves.length - 1) === ply);
  return (
    <>
      {moves.slice(first).map((move, offset) => {
        const ply = first + offset;
        const isCurrent = made.length === ply + 1 && shared(made, moves) > ply;
        return [
          <button
            key={ply}
            type="button"
            aria-current={isCurrent}
            onClick={() => onPlace({ lines, line: index, ply: ply + 1 })}
          >
            <small>{numberOf(ply, !offset || leaving(ply - 1).length > 0)}</small>
            {moveName(
              ui,
              ply < known || answer?.notation.length === moves.length
                ? answer?.notation[ply]
                : move,
            )}
          </button>,
          leaving(ply).map((other) => (
            <div key={`line ${other}`} class="variation">
              <Line {...props} index={other} />
            </div>
          )),
        ];
      })}
      {problem && <p class="problem small">{problem}</p>}
    </>
  );
}

export function MoveTree(props: Props) {
  const list = useFollowCurrent(movesMade(props.place).join());
  return (
    <ol ref={list} class="move-tree" aria-label="Moves">
      <li>
        {props.place.lines[0]?.length ? (
          <Line {...props} index={0} />
        ) : (
          <p class="muted">Move for either side. Go back and move again for a variation.</p>
        )}
      </li>
    </ol>
  );
}
