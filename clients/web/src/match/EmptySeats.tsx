import { describeSpec } from "../lobby/strengths";
import { WarmUp } from "../lobby/WarmUp";
import type { Snapshot } from "../protocol/messages";
import { readOnly } from "../protocol/session";
import { Button } from "../ui/Button";
import { capital } from "../ui/format";
import { SharedLink } from "../ui/SharedLink";
import type { FollowedMatch } from "./FollowedMatch";
import { isOffered } from "./seats";

interface Props {
  match: FollowedMatch;
  now: Snapshot;
  mine: string[];
}

function Invitation() {
  return (
    <>
      <p class="muted small">Whoever opens this link can take the open seat.</p>
      <SharedLink label="Invitation link" link={location.href} />
    </>
  );
}

function Awaited({ now, seats }: { now: Snapshot; seats: string[] }) {
  const reserved = seats.flatMap((seat) =>
    isOffered(now, seat) ? [] : (now.reserved[seat] ?? []),
  );
  const isHouse = (who: string) => !who.startsWith("@");
  const waits = [...new Set(reserved)].map((who) =>
    isHouse(who) ? `${describeSpec(who)} to get ready` : `${who.slice(1)} to accept`,
  );
  if (!waits.length) return null;
  return (
    <p class="muted small">
      Waiting for {waits.join(" and ")}.{reserved.some(isHouse) && <WarmUp />}
    </p>
  );
}

function EmptySeat({ match, now, mine, seat }: Props & { seat: string }) {
  const awaited = now.reserved[seat];
  const isForMe = isOffered(now, seat);
  if (awaited && !isForMe) return null;
  if (readOnly.value || (mine.length && !isForMe)) return null;
  return (
    <div class="buttons">
      <Button look="primary" onClick={() => match.ask({ type: "join", seat })}>
        Play as {capital(seat)}
      </Button>
      {isForMe && <Button onClick={() => match.ask({ type: "decline" })}>Decline</Button>}
    </div>
  );
}

/** Whom a match waits for, and how to take a seat or have someone take it. */
export function EmptySeats(props: Props) {
  const { now, mine } = props;
  const empty = Object.keys(now.seats).filter((seat) => !now.seats[seat]);
  return (
    <>
      <Awaited now={now} seats={empty} />
      {empty.map((seat) => (
        <EmptySeat key={seat} {...props} seat={seat} />
      ))}
      {mine.length > 0 && empty.some((seat) => !now.reserved[seat]) && <Invitation />}
    </>
  );
}
