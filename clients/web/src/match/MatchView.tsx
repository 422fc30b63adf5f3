import { useState } from "preact/hooks";
import { gameUi } from "../games/registry";
import { moveName, type PlayerControls } from "../games/ui";
import type { Snapshot } from "../protocol/messages";
import { gameTitle, readOnly } from "../protocol/session";
import { betterMove } from "../review/marks";
import { ReviewButton } from "../review/ReviewButton";
import { useReview } from "../review/useReview";
import { SearchPanel } from "../search/SearchPanel";
import { classes } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { lazy } from "../ui/lazy";
import { showError } from "../ui/Notices";
import { stored } from "../ui/stored";
import { Actions } from "./Actions";
import { EstimateChart } from "./EstimateChart";
import type { FollowedMatch } from "./FollowedMatch";
import { HintButton } from "./HintButton";
import { LastMove } from "./LastMove";
import { MoveList } from "./MoveList";
import { Player } from "./Player";
import type { MatchRecord } from "./record";
import { Status } from "./Status";
import { Stepper } from "./Stepper";
import { isMyTurn, mySeats } from "./seats";
import { Tools } from "./Tools";
import { useHint } from "./useHint";
import { useViewpoint } from "./useViewpoint";
import "./MatchView.css";

const ReviewPanel = lazy(async () => (await import("../review/ReviewPanel")).ReviewPanel);
const Practice = lazy(async () => (await import("../review/Practice")).Practice);

const showsSearch = stored("search", true);

/** Whether a bot sits in the match, or has left statistics in it. */
const involvesSearch = ({ now, moments }: MatchRecord) =>
  Object.values(now.seats).some((occupant) => occupant?.kind === "bot") ||
  moments.some((moment) => moment?.stats);

function whyNoSearch({ rated, outcome, seats, moves }: Snapshot): string {
  const kinds = Object.values(seats).map((occupant) => occupant?.kind);

  if (rated && !outcome && kinds.includes("human"))
    return "In a rated match, the search is shown once it is over.";
  return moves.length
    ? "No search was reported up to this move."
    : "A bot's search appears here as it thinks.";
}

function controlsOf({ moves }: FollowedMatch, now: Snapshot): PlayerControls {
  const pending = moves.pending.value;
  const isAwaited = isMyTurn(now) && !pending.length;
  const { typesAhead = false } = gameUi(now.game);
  async function play(move: string) {
    // Asked afresh, since another move may have been entered since this was drawn.
    const isSending = moves.pending.value.length > 0;
    if (typesAhead || (isMyTurn(now) && !isSending)) return moves.play(move);
    showError(isSending ? "Your last move is not confirmed yet." : "It is not your turn.");
    return false;
  }
  const seat = (isMyTurn(now) ? now.turn : mySeats(now)[0]) as string;
  return {
    seat,
    legal: isAwaited ? now.legal : [],
    canPlay: isAwaited || typesAhead,
    pending,
    play,
  };
}

/** The board, the players and the search, for a player or a spectator. */
export function MatchView({ match, record }: { match: FollowedMatch; record: MatchRecord }) {
  const { now } = record;
  const ui = gameUi(now.game);
  const viewpoint = useViewpoint(record, match.isCurrent.value ? match.thinking.value : null);
  const hint = useHint(now);
  const review = useReview(now);
  const [learner, setLearner] = useState<string | null>(null);
  const [isTurned, setTurned] = useState(false);
  // A rank and not a move, since the candidates change under a resting pointer.
  const [pointedRank, setPointedRank] = useState<number | null>(null);

  const seats = Object.keys(now.seats);
  const mine = mySeats(now);
  const isPlaying = mine.length > 0 && now.status === "live";
  // Arrows that play never browse as well: one press too many would be a move.
  const arrowsPlay = isPlaying && ui.takesArrows;
  const controls = isPlaying && viewpoint.isLatest ? controlsOf(match, now) : null;
  useTitle(isMyTurn(now) && !match.moves.unconfirmed.value ? "Your move" : gameTitle(now.game));

  const flipped = isTurned !== (seats.indexOf(mine[0] ?? "") === 1);
  const near = ui.flips ? seats[Number(flipped)] : (mine[0] ?? seats[0]);
  const player = (name: string) => (
    <Player
      key={name}
      match={match}
      now={now}
      seat={name}
      isMine={mine.includes(name)}
      viewpoint={viewpoint}
    />
  );
  const search = showsSearch.value ? viewpoint.search : null;
  const hasSearch = involvesSearch(record);
  const isFresh = viewpoint.searchedPly >= viewpoint.ply;
  const pointed = isFresh ? search?.stats.candidates[pointedRank ?? -1]?.move : undefined;
  const judged = review.moves.get(viewpoint.ply - 1);
  const from = record.moments[viewpoint.ply - 1];
  const better = judged?.mark ? betterMove(judged, from ?? viewpoint.scene) : null;

  if (learner) {
    const mistakes = [...review.moves.values()].filter(
      ({ seat, mark }) => mark && seat === learner,
    );
    return <Practice now={now} mistakes={mistakes} onClose={() => setLearner(null)} />;
  }
  const isPlain = !hasSearch && !review.hasBegun;
  return (
    <div class={classes("match", now.status, isPlain && "plain")} data-game={now.game}>
      <h1 class="visually-hidden">{gameTitle(now.game)}</h1>
      <section class="match-board" aria-label="Board">
        {seats.filter((name) => name !== near).map(player)}
        <div class={classes("board", viewpoint.missing)} inert={viewpoint.missing !== null}>
          <ui.Board
            scene={viewpoint.scene}
            search={pointed ? search : (better ?? (isFresh && !review.hasBegun ? search : null))}
            focus={pointed ?? better?.stats.pv[0]}
            controls={controls}
            hint={viewpoint.isLatest ? hint.given?.move : null}
            flipped={flipped}
          />
        </div>
        {near && player(near)}
      </section>
      <div class="match-side">
        <section class="match-panel card stack" aria-label="Match">
          <Status match={match} record={record} mine={mine} viewpoint={viewpoint} />
          <LastMove
            record={record}
            viewpoint={viewpoint}
            isAnnounced={mine.length > 0 || viewpoint.isInPast}
          />
          <MoveList
            review={review}
            record={record}
            viewpoint={viewpoint}
            showsValues={showsSearch.value}
          />
          <Stepper
            viewpoint={viewpoint}
            takesArrows={!arrowsPlay}
            onFlip={ui.flips ? () => setTurned((was) => !was) : undefined}
          />
          <Actions match={match} record={record} mine={mine}>
            <HintButton match={match} hint={hint} ui={ui} now={now} controls={controls} />
          </Actions>
          <ReviewButton review={review} />
          {!readOnly.value && <Tools now={now} viewpoint={viewpoint} />}
        </section>
        {showsSearch.value && <EstimateChart record={record} viewpoint={viewpoint} />}
      </div>
      <div class="match-insight">
        {review.hasBegun && (
          <ReviewPanel now={now} review={review} viewpoint={viewpoint} onPractise={setLearner} />
        )}
        {hasSearch && (
          <SearchPanel
            ui={ui}
            search={search}
            chosen={moveName(ui, now.notation[viewpoint.searchedPly - 1])}
            absence={whyNoSearch(now)}
            shown={showsSearch}
            onFocus={setPointedRank}
          />
        )}
      </div>
    </div>
  );
}
