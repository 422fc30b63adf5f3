import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import { markName } from "../review/marks";
import type { Review } from "../review/useReview";
import { capital, classes, valueText } from "../ui/format";
import { useFollowCurrent } from "../ui/hooks";
import type { MatchRecord } from "./record";
import { estimateAt, estimatesTitle, rowsOf, unitsOf } from "./scoresheet";
import type { Viewpoint } from "./useViewpoint";
import "./MoveList.css";

interface Props {
  record: MatchRecord;
  viewpoint: Viewpoint;
  review: Review;
  showsValues: boolean;
}

export function MoveList({ record, viewpoint, review, showsValues }: Props) {
  const { now, moments } = record;
  const list = useFollowCurrent(viewpoint.ply);
  const seats = Object.keys(now.seats);

  function cell(index: number | undefined, column: number) {
    if (index === undefined) return <span key={column} />;
    const { seat, stats } = moments[index + 1] ?? {};
    const estimate = valueText(estimateAt(record, index + 1), stats?.reward_bounds);
    const isCurrent = viewpoint.ply === index + 1;
    const judged = review.moves.get(index);
    const isNamed = seat && (seats.length > 2 || !seats.includes(seat));
    return (
      <button
        key={column}
        type="button"
        aria-current={isCurrent}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => viewpoint.seek(index + 1)}
      >
        <b>
          {isNamed && `${capital(seat)}: `}
          {moveName(gameUi(now.game), now.notation[index])}
          {judged?.mark && (
            <span class={`mark ${markName(judged)}`} title={markName(judged) ?? ""}>
              {judged.mark}
            </span>
          )}
        </b>
        {showsValues && stats && <small title={estimatesTitle(record)}>{estimate}</small>}
      </button>
    );
  }

  return (
    <div class="move-list">
      <ol ref={list} class={classes("moves", seats.length === 2 && "in-pairs")} aria-label="Moves">
        {rowsOf(record).map(({ number, cells }) => (
          <li key={number}>
            <span class="muted">{number}</span>
            {Array.from(cells, cell)}
          </li>
        ))}
      </ol>
      {showsValues && moments.some((moment) => moment?.stats) && (
        <p class="muted">
          {unitsOf(record) ? "Figures" : "Percentages"}: {estimatesTitle(record)}
        </p>
      )}
    </div>
  );
}
