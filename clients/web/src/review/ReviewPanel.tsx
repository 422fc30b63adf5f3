import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import { mySeats } from "../match/seats";
import type { Viewpoint } from "../match/useViewpoint";
import type { Snapshot } from "../protocol/messages";
import { Button } from "../ui/Button";
import { capital, percent } from "../ui/format";
import { LineChart } from "../ui/LineChart";
import { BetterLine } from "./BetterLine";
import { aMark, expectedScores, MARKS, markName } from "./marks";
import type { Review } from "./useReview";
import "./review.css";

export interface Props {
  now: Snapshot;
  review: Review;
  viewpoint: Viewpoint;
  onPractise: (seat: string) => void;
}

function Verdict({ now, review, viewpoint }: Props) {
  const move = review.moves.get(viewpoint.ply - 1);
  if (!move) return <>Step to a move to see what the search makes of it.</>;
  const name = <b>{moveName(gameUi(now.game), now.notation[move.ply])}</b>;
  if (!move.mark)
    return (
      <>
        {name} is {move.loss ? "a good move" : "the best move"}.
      </>
    );
  return (
    <>
      {name} is <b class={`mark ${markName(move)}`}>{aMark(move)}</b>: {capital(move.seat)}'s
      expected score falls from {percent(move.value)} to {percent(move.value - move.loss)}.{" "}
      <BetterLine now={now} move={move} />
    </>
  );
}

function Counts({ now, review, viewpoint }: Props) {
  function count(seat: string, mark: string, name: string) {
    const found = [...review.moves.values()].filter((m) => m.seat === seat && m.mark === mark);
    const next = found.find(({ ply }) => ply >= viewpoint.ply) ?? found[0];
    if (!next) return 0;
    return (
      <button
        type="button"
        class={`mark ${name}`}
        aria-label={`${found.length}: go to ${capital(seat)}'s next ${name}`}
        data-repeats
        onClick={() => viewpoint.seek(next.ply + 1)}
      >
        {found.length}
      </button>
    );
  }
  return (
    <table class="counts">
      <thead>
        <tr>
          <th>Side</th>
          <th>Accuracy</th>
          {Object.entries(MARKS).map(([mark, name]) => (
            <th key={mark}>
              <abbr title={capital(name)}>{mark}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.keys(now.seats).map((seat) => (
          <tr key={seat}>
            <th scope="row">{capital(seat)}</th>
            <td>
              <b>{percent(review.accuracy?.[seat] ?? null)}</b>
            </td>
            {Object.entries(MARKS).map(([mark, name]) => (
              <td key={mark}>{count(seat, mark, name)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ReviewPanel(props: Props) {
  const { now, review, viewpoint, onPractise } = props;
  const [seats, mine] = [Object.keys(now.seats), mySeats(now)];
  const scores = expectedScores(review.moves, seats);
  const marked = [...review.moves.values()].filter(({ mark }) => mark);
  const learners = (mine.length ? mine : seats).filter((seat) =>
    marked.some((m) => m.seat === seat),
  );
  const title = `${seats.length > 2 ? "Each mover" : capital(seats[0] ?? "")}'s expected score`;
  return (
    <section class="review card stack" aria-label="Review">
      <div class="spread">
        <h2>Review</h2>
        <span class="muted small">{title}</span>
      </div>
      {!review.accuracy && <progress aria-label="Moves reviewed" value={review.progress} />}
      <LineChart
        label={`${title} over the game`}
        values={scores}
        last={now.moves.length}
        range={[0, 1]}
        format={percent}
        current={viewpoint.ply}
        onPick={viewpoint.seek}
      >
        {(place) =>
          marked.map((move) => {
            const { x, y } = place(move.ply + 1, scores[move.ply + 1] ?? 0);
            return <circle key={move.ply} class={markName(move) ?? ""} cx={x} cy={y} r="4.5" />;
          })
        }
      </LineChart>
      <p class="verdict-line" aria-live="polite">
        <Verdict {...props} />
      </p>
      <Counts {...props} />
      {review.accuracy &&
        learners.map((seat) => (
          <Button key={seat} icon="bulb" onClick={() => onPractise(seat)}>
            Learn from {mine.length === 1 ? "your" : `${capital(seat)}'s`} mistakes
          </Button>
        ))}
    </section>
  );
}
