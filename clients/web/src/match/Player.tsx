import { scoreText } from "../games/results";
import { seatHolder } from "../lobby/MatchCards";
import type { Snapshot } from "../protocol/messages";
import { online } from "../protocol/session";
import { capital, classes, clockTime } from "../ui/format";
import { useNow } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import type { FollowedMatch } from "./FollowedMatch";
import type { Viewpoint } from "./useViewpoint";
import "./Player.css";

const LOW_MS = 10_000;

function Clock({ seat, left, since }: { seat: string; left: number; since: number | null }) {
  const time = useNow(since === null ? null : 100);
  const shown = left - (since === null ? 0 : time - since);
  return (
    <span
      class={classes("clock", shown < LOW_MS && "is-low")}
      role="timer"
      aria-label={`${capital(seat)}'s clock`}
    >
      {clockTime(shown)}
    </span>
  );
}

function Absence({ deadline }: { deadline: number | null }) {
  const time = useNow(deadline === null ? null : 250);
  const seconds = deadline === null ? null : Math.max(0, Math.ceil((deadline - time) / 1000));
  return <span class="problem"> · away{seconds !== null && `, forfeits in ${seconds} s`}</span>;
}

interface Props {
  match: FollowedMatch;
  now: Snapshot;
  seat: string;
  isMine: boolean;
  viewpoint: Viewpoint;
}

export function Player({ match, now, seat, isMine, viewpoint }: Props) {
  const occupant = now.seats[seat];
  const isToMove = now.status === "live" && now.turn === seat;
  // While time runs, the clocks stay in the present wherever the viewer looks.
  const left = ((now.outcome && viewpoint.isInPast && viewpoint.clocks) || now.clocks)?.[seat];
  const isRunning = isToMove && online.value && !match.isHeld.value;
  const score = now.outcome?.scores[seat];
  const deadline = now.outcome ? undefined : match.absent.value.get(seat);
  return (
    <div class={classes("player", isToMove && "to-move")} data-seat={seat}>
      <span class="avatar">
        <Icon name={occupant?.kind ?? "plus"} />
      </span>
      <span class="who">
        <b class="clip" title={occupant?.name}>
          {seatHolder(now, seat)}
        </b>
        <span class="muted clip">
          {capital(seat)}
          {isMine && " · you"}
          {isToMove && (occupant?.kind === "bot" ? " · thinking" : " · to move")}
          {deadline !== undefined && <Absence deadline={deadline} />}
        </span>
      </span>
      {!viewpoint.isReplaying && score !== undefined && (
        <b class="score" title="Score">
          {scoreText(score)}
        </b>
      )}
      {left !== undefined && (
        <Clock seat={seat} left={left} since={isRunning ? match.clocksAt : null} />
      )}
    </div>
  );
}
