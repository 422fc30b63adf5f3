import { scoreText } from "../games/results";
import { PlayerLink, whoIs } from "../players/PlayerLink";
import type { Snapshot } from "../protocol/messages";
import { capital, classes, clockTime } from "../ui/format";
import { useLasting, useNow } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import type { FollowedMatch } from "./FollowedMatch";
import { seatHolder } from "./seats";
import type { Viewpoint } from "./useViewpoint";
import "./Player.css";

const LOW_MS = 10_000;
/** An absence shorter than this is a reload. */
const BRIEF_ABSENCE_MS = 1500;
const LONGEST_COUNTDOWN_MS = 600_000;

interface ClockProps {
  seat: string;
  /** Null while the page cannot know. */
  left: number | null;
  /** Since when it runs, if it does. */
  since: number | null;
}

function Clock({ seat, left, since }: ClockProps) {
  const time = useNow(since === null ? null : 100);
  const shown = left === null ? null : left - (since === null ? 0 : time - since);
  return (
    <span
      class={classes("clock", shown !== null && shown < LOW_MS && "is-low")}
      role="timer"
      aria-label={`${capital(seat)}'s clock`}
      title={shown === null ? "Unknown until the server is heard again" : undefined}
    >
      {shown === null ? "?:??" : clockTime(shown)}
    </span>
  );
}

function Absence({ deadline }: { deadline: number | null }) {
  const time = useNow(deadline === null ? null : 250);
  const left = Math.max(0, (deadline ?? Number.POSITIVE_INFINITY) - time);
  if (!useLasting(true, BRIEF_ABSENCE_MS)) return null;
  const countdown = left < LONGEST_COUNTDOWN_MS && `, forfeits in ${Math.ceil(left / 1000)} s`;
  return <span class="problem"> · away{countdown}</span>;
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
  const { clocks, running, at } = match.clock.value;
  const isUnknown = now.status === "live" && !match.isCurrent.value;
  const deadline = now.outcome ? undefined : match.absent.value.get(seat);
  const isThinking = occupant?.kind === "bot" && !isUnknown && deadline === undefined;
  // While time runs, the clocks stay in the present wherever the viewer looks.
  const pastClocks = viewpoint.isInPast ? viewpoint.clocks : now.clocks;
  const left = (now.outcome ? pastClocks : clocks)?.[seat];
  const score = now.outcome?.reward ?? now.outcome?.scores[seat];
  return (
    <div class={classes("player", isToMove && "to-move")} data-seat={seat}>
      <span class="avatar">
        <Icon name={occupant?.kind ?? "plus"} />
      </span>
      <span class="who">
        <b title={occupant?.name}>
          <PlayerLink who={whoIs(occupant)}>{seatHolder(now, seat)}</PlayerLink>
        </b>
        <span class="muted">
          {capital(seat)}
          {isMine && " · you"}
          {isToMove && (isThinking ? " · thinking" : " · to move")}
          {deadline !== undefined && <Absence deadline={deadline} />}
        </span>
      </span>
      {!viewpoint.isReplaying && score !== undefined && (
        <b class="score" title="Score">
          {scoreText(score)}
        </b>
      )}
      {left !== undefined && (
        <Clock seat={seat} left={isUnknown ? null : left} since={isToMove && running ? at : null} />
      )}
    </div>
  );
}
