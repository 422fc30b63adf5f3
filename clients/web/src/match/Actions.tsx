import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { go, matchAddress } from "../app/routes";
import { isMe, myMatches, server } from "../protocol/session";
import { Button } from "../ui/Button";
import { capital } from "../ui/format";
import { showError } from "../ui/Notices";
import type { FollowedMatch } from "./FollowedMatch";
import type { MatchRecord } from "./record";
import { mySeats, otherPeople } from "./seats";
import "./Actions.css";

const CONFIRM_MS = 5000;

interface Props {
  match: FollowedMatch;
  record: MatchRecord;
  mine: string[];
}

function Afterwards({ match, mine }: Props) {
  const offer = match.rematch.value;
  const next = offer?.next;
  async function rematch() {
    const created = await match.ask({ type: "rematch", next });
    if (created?.type === "snapshot") go(matchAddress(created.match));
    else match.rematch.value = null;
  }
  if (!mine.length && !next) return null;
  if (!next) {
    return (
      <div class="actions">
        <Button look="primary" icon="reset" onClick={rematch}>
          Rematch
        </Button>
      </div>
    );
  }
  const isSeated = myMatches.value.some((each) => each.match === next && mySeats(each).length);
  if (!mine.length || isMe(offer.by) || isSeated) {
    return (
      <div class="actions">
        <a class="button" href={matchAddress(next)}>
          {mine.length ? "Go to the rematch" : "Follow the rematch"}
        </a>
      </div>
    );
  }
  return (
    <div class="actions">
      <Button look="primary" icon="reset" onClick={rematch}>
        Accept the rematch
      </Button>
      <Button onClick={() => server.request({ type: "decline", match: next }).catch(showError)}>
        Decline
      </Button>
    </div>
  );
}

/** Asks before it resigns. The question lapses after a moment, or once the player moves. */
function Resign({ match, movesMade }: { match: FollowedMatch; movesMade: number }) {
  const [askedAt, setAskedAt] = useState<number | null>(null);
  const isAsking = askedAt === movesMade;
  useLayoutEffect(() => {
    if (askedAt === null) return;
    const timer = setTimeout(() => setAskedAt(null), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [askedAt]);
  return (
    <Button
      icon="flag"
      look={isAsking ? "danger" : undefined}
      onClick={() => (isAsking ? match.ask({ type: "resign" }) : setAskedAt(movesMade))}
      onBlur={() => setAskedAt(null)}
    >
      {isAsking ? "Really resign?" : "Resign"}
    </Button>
  );
}

function DrawOffer({ match, from }: { match: FollowedMatch; from: string }) {
  return (
    <div class="actions offer" role="alert">
      <b>{capital(from)} offers a draw.</b>
      <Button look="primary" onClick={() => match.ask({ type: "draw" })}>
        Accept
      </Button>
      <Button onClick={() => match.ask({ type: "draw", agree: false })}>Decline</Button>
    </div>
  );
}

/** What a player can do besides moving. Its children join the buttons of a live match. */
export function Actions(props: Props & { children: ComponentChildren }) {
  const { match, record, mine } = props;
  const { now, moments } = record;
  const abort = (
    <Button icon="close" onClick={() => match.ask({ type: "abort" })}>
      Abort
    </Button>
  );
  function takeBack() {
    match.moves.cancel();
    match.ask({ type: "takeback", seq: now.seq });
  }
  if (now.imported) return null;
  if (now.outcome) return <Afterwards {...props} />;
  // The server runs its tournament, and lets nobody call it off.
  const isHosted = Boolean(now.tournament && now.tags?.Board);
  if (!mine.length)
    return isMe(now.creator) && !now.rated && !isHosted ? <div class="actions">{abort}</div> : null;

  const isLive = now.status === "live";
  const facesPeople = otherPeople(now).length > 0;
  const movesMade = moments.filter((moment) => moment?.seat && mine.includes(moment.seat)).length;
  const hasOffered = now.draw.some((seat) => mine.includes(seat));
  if (now.draw[0] && !hasOffered) return <DrawOffer match={match} from={now.draw[0]} />;
  return (
    <div class="actions">
      {isLive && props.children}
      {movesMade > 0 && !facesPeople && !now.rated && !now.tournament && (
        <Button icon="undo" onClick={takeBack}>
          Take back
        </Button>
      )}
      {isLive && facesPeople && (
        <Button icon="equal" onClick={() => match.ask({ type: "draw", agree: !hasOffered })}>
          {hasOffered ? "Withdraw draw" : "Offer draw"}
        </Button>
      )}
      {movesMade > 0 || isHosted ? <Resign match={match} movesMade={movesMade} /> : abort}
    </div>
  );
}
