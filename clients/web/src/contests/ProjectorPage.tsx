import { fullLink, type Route, tournamentAddress } from "../app/routes";
import { MatchCards } from "../lobby/MatchCards";
import { useLobby } from "../lobby/useLobby";
import type { Tournament } from "../protocol/messages";
import { Progress } from "../standings/Progress";
import { pointsOf } from "../standings/StandingsTable";
import { useTournaments } from "../standings/useTournaments";
import { ErrorPage } from "../ui/ErrorPage";
import { number } from "../ui/format";
import { useNow, useTitle } from "../ui/hooks";
import { QrCode } from "../ui/QrCode";
import { takesEntrants } from "./Entry";
import "../standings/standings.css";
import "./contests.css";

const ROWS = 14;
const BOARDS = 6;
const TURN_MS = 8000;

/** Nobody can scroll a projector, so a long table turns its own pages. */
function Places({ tournament: { standings, format } }: { tournament: Tournament }) {
  const first =
    ROWS * (Math.floor(useNow(TURN_MS) / TURN_MS) % Math.ceil(standings.length / ROWS) || 0);
  return (
    <ol class="places" aria-label="Standings">
      {standings.slice(first, first + ROWS).map((row, index) => (
        <li key={index}>
          <span class="muted">{first + index + 1}</span>
          <span class="clip">{row.name}</span>
          <b>{number(format === "ladder" ? Math.round(row.elo) : pointsOf(row))}</b>
        </li>
      ))}
    </ol>
  );
}

export function ProjectorPage({ route }: { route: Route }) {
  const { tournaments } = useTournaments(route.id);
  const lobby = useLobby();
  const tournament = tournaments?.[0];
  useTitle(tournament?.title ?? "Tournament");
  if (!tournaments) return <p class="empty">Loading the tournament…</p>;
  if (!tournament)
    return <ErrorPage title="There is no such tournament">Check the address.</ErrorPage>;
  const live = lobby?.live.filter((match) => match.tournament === route.id) ?? [];
  const link = fullLink(tournamentAddress(route.id));
  return (
    <div class="projector">
      <div>
        <h1>
          <a class="player-link" href={tournamentAddress(route.id)}>
            {tournament.title}
          </a>
        </h1>
        <Progress tournament={tournament} />
      </div>
      <Places tournament={tournament} />
      {takesEntrants(tournament) && !live.length ? (
        <div class="stack join">
          <QrCode text={link} label="The tournament's link as a QR code" />
          <p class="wraps">{link}</p>
        </div>
      ) : (
        <MatchCards title="Live now" matches={live.slice(-BOARDS)} />
      )}
    </div>
  );
}
