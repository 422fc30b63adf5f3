// What happens in the player's own matches reaches them on any page.

import { signal } from "@preact/signals";
import { matchAddress, route } from "../app/routes";
import type { MatchSummary, Result, Snapshot } from "../protocol/messages";
import { gameTitle, isMe, myMatches, server } from "../protocol/session";
import { isTabHidden, notify } from "../ui/Notices";
import { advance, type MatchEvent } from "./record";
import { describeOutcome, hasOffer, isMyTurn, mySeats, namesOf, otherPeople } from "./seats";

/** The player's matches against other people, for the draw offers that a summary lacks. */
const tracked = signal<Record<string, Snapshot>>({});

const summaryOf = (id: string) => myMatches.value.find(({ match }) => match === id);
const isInView = (id: string) =>
  route.value.page === "match" && route.value.id === id && !isTabHidden.value;
const opponents = (match: MatchSummary | Snapshot) => namesOf(match, otherPeople(match));

/** Each match has one notice at a time. */
function tell(id: string, title: string, text: string, holds?: () => boolean): void {
  const link = { href: matchAddress(id), text: "See the match" };
  notify(text, { subject: id, title, link, holds });
}

/** Tells of a fact for as long as it holds and the match is out of sight. */
function remind(id: string, title: string, text: string, holds: (now: MatchSummary) => boolean) {
  const stands = () => {
    const now = summaryOf(id);
    return now !== undefined && holds(now) && !isInView(id);
  };
  if (stands()) tell(id, title, text, stands);
}

function compareSummaries(before: MatchSummary | undefined, now: MatchSummary): void {
  const [id, game, who] = [now.match, gameTitle(now.game), opponents(now)];
  if (hasOffer(now)) {
    if (before) return;
    if (now.rematch_of) remind(id, "Rematch offered", `${who} offers a rematch.`, hasOffer);
    else remind(id, "A seat waits", `A seat waits for you in ${game}.`, hasOffer);
  } else if (!who || !mySeats(now).length || now.status !== "live") return;
  else if (before?.status === "open")
    remind(id, `${who} has joined`, `${who} has joined, and ${game} has begun.`, () => true);
  else if (isMyTurn(now) && before?.plies !== now.plies && !drawOffers(id).length)
    remind(id, "Your move", `It is your move against ${who}.`, isMyTurn);
}

/** The other seats that wait for the player's answer. */
function drawOffers(id: string): string[] {
  const now = tracked.value[id];
  return !now || offersDraw(now) ? [] : now.draw;
}

const offersDraw = (now: Snapshot) => mySeats(now).some((seat) => now.draw.includes(seat));

const proposesHints = (now: Snapshot) =>
  Boolean(now.hints?.length) && !mySeats(now).some((seat) => now.hints?.includes(seat));

/** Whether another person sits in the player's match, or still may. */
const isWithPeople = (match: MatchSummary | Snapshot) =>
  mySeats(match).length > 0 && (match.status === "open" || otherPeople(match).length > 0);

function follow(event: MatchEvent): void {
  const id = event.match;
  const before = tracked.value[id];
  // Only an answer is sure to be the present: other snapshots may be part of a replay.
  if (!before && event.id === undefined) return;
  const now = advance(before ? { now: before, moments: [] } : null, event)?.now;
  if (!now || (!before && (now.outcome || !isWithPeople(now)))) return;
  const wasOffered = drawOffers(id).length > 0;
  tracked.value = { ...tracked.value, [id]: now };
  if (now.outcome || !otherPeople(now).length) return;

  const isMyDoing = "seat" in event && mySeats(now).some((seat) => seat === event.seat);
  if (!wasOffered && drawOffers(id).length) {
    const text = `${namesOf(now, now.draw)} offers a draw.`;
    tell(id, "Draw offered", text, () => drawOffers(id).length > 0);
  } else if (before && offersDraw(before) && !offersDraw(now) && !isMyDoing)
    tell(id, "Draw declined", `${opponents(now)} declined the draw.`);
  else if (before && !proposesHints(before) && proposesHints(now))
    tell(id, "Hints proposed", `${opponents(now)} would like to play with hints.`);
}

function announceEnd(match: MatchSummary, outcome: Result): void {
  const isInvitation = match.status === "open" && isMe(match.creator);
  if (isInvitation && outcome.reason === "declined")
    tell(match.match, "Offer declined", "Your offer was declined.");
  else if (match.status === "live" && opponents(match) && !isInView(match.match))
    tell(match.match, "Game over", `${describeOutcome(match, outcome)}.`);
}

export function announceNews(): void {
  let known: MatchSummary[] = [];
  server.listen((frame) => {
    // What was missed is asked for again, as `mine` names each match.
    if (frame.type === "welcome") tracked.value = {};
    if ("seq" in frame) follow(frame);
    if (frame.type === "ended") {
      const match = known.find(({ match }) => match === frame.match);
      known = known.filter((each) => each !== match);
      if (match) announceEnd(match, frame.outcome);
    }
    if (frame.type !== "mine") return;
    for (const now of frame.matches) {
      const before = known.find(({ match }) => match === now.match);
      compareSummaries(before, now);
      if (isWithPeople(now) && !tracked.value[now.match])
        server.tell({ type: "watch", match: now.match });
    }
    known = frame.matches;
  });
}
