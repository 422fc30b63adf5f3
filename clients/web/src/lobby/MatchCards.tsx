import { matchAddress } from "../app/routes";
import { Preview } from "../games/Preview";
import type { MatchSummary, Snapshot } from "../protocol/messages";
import { gameTitle } from "../protocol/session";
import { plural, timeControl } from "../ui/format";
import { Icon } from "../ui/Icon";
import { describeSpec } from "./strengths";
import "./MatchCards.css";

export function seatHolder({ seats, reserved }: MatchSummary | Snapshot, seat: string): string {
  const occupant = seats[seat];
  if (!occupant) return describeSpec(reserved[seat] ?? "Open seat");
  return occupant.house ? describeSpec(occupant.name) : occupant.name;
}

function MatchCard({ match }: { match: MatchSummary }) {
  const { game, seats, status, clock, plies, rated } = match;
  const facts = [
    gameTitle(game),
    clock && timeControl(clock),
    rated && "rated",
    status === "live" && plural(plies, "move"),
  ];
  return (
    <a class="match-card card" href={matchAddress(match.match)}>
      <Preview game={game} scene={match} />
      {Object.entries(seats).map(([seat, occupant]) => (
        <span key={seat} class="holder">
          <Icon name={occupant?.kind ?? "plus"} />
          <span class="clip">{seatHolder(match, seat)}</span>
        </span>
      ))}
      <small class="muted">{facts.filter(Boolean).join(" · ")}</small>
    </a>
  );
}

interface Props {
  title: string;
  matches: MatchSummary[];
  /** What an empty list says. Without it, an empty list is left out. */
  none?: string;
}

export function MatchCards({ title, matches, none }: Props) {
  if (!matches.length && !none) return null;
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      {matches.length ? (
        <div class="match-cards">
          {matches.map((match) => (
            <MatchCard key={match.match} match={match} />
          ))}
        </div>
      ) : (
        <p class="empty">{none}</p>
      )}
    </section>
  );
}
