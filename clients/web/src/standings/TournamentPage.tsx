import type { Route } from "../app/routes";
import { CrossTable } from "../contests/CrossTable";
import { Entry } from "../contests/Entry";
import { History } from "../history/History";
import { MatchCards } from "../lobby/MatchCards";
import { useLobby } from "../lobby/useLobby";
import { PlayerLink } from "../players/PlayerLink";
import type { Standing, Tournament } from "../protocol/messages";
import { Button } from "../ui/Button";
import { ErrorPage } from "../ui/ErrorPage";
import { download } from "../ui/files";
import { useTitle } from "../ui/hooks";
import { Progress } from "./Progress";
import { Sprt } from "./Sprt";
import { StandingsTable } from "./StandingsTable";
import { standingsCsv } from "./spreadsheet";
import { useTournaments } from "./useTournaments";
import "./standings.css";
import "../contests/contests.css";

function Entrants({ standings }: { standings: Standing[] }) {
  const names = standings.filter(({ withdrawn }) => !withdrawn).map(({ name }) => name);
  if (!names.length) return <p class="empty">Nobody has entered yet.</p>;
  return (
    <ul class="entrants" aria-label="Entrants">
      {names.map((name) => (
        <li key={name} class="wraps">
          <PlayerLink who={`@${name}`}>{name}</PlayerLink>
        </li>
      ))}
    </ul>
  );
}

function Results({ tournament }: { tournament: Tournament }) {
  const { standings, claimed, counted, organiser } = tournament;
  const hasGames = counted?.some(({ wins, draws, losses }) => wins + draws + losses > 0);
  return (
    <>
      <section class="card stack" aria-label="Tournament">
        <Progress tournament={tournament} />
        {claimed && (
          <p class="claim">
            These standings are claimed by <b>{organiser}</b>.{" "}
            {counted && !hasGames
              ? "No games on this server back them."
              : "The server has not confirmed them."}
          </p>
        )}
        {tournament.status === "open" ? (
          <Entrants standings={standings} />
        ) : (
          <StandingsTable
            label="Standings"
            standings={standings}
            byElo={tournament.format === "ladder"}
          />
        )}
        {!claimed && tournament.played > 0 && (
          <p class="muted small">
            Counted by the server from the games.{" "}
            {standings.length === 2
              ? "Each one's Elo is its lead over the other."
              : "Elo is fitted to all of them, and 0 is the average."}
          </p>
        )}
      </section>
      {counted && hasGames && (
        <section class="card stack" aria-label="Games on this server">
          <h2>By the games on this server</h2>
          <StandingsTable label="Counted by the server" standings={counted} />
        </section>
      )}
    </>
  );
}

export function TournamentPage({ route }: { route: Route }) {
  const { tournaments } = useTournaments(route.id ?? "");
  const lobby = useLobby();
  const tournament = tournaments?.find((each) => each.tournament === route.id);
  useTitle(tournament?.title ?? "Tournament");
  if (!tournaments) return <p class="empty">Loading the tournament…</p>;
  if (!tournament)
    return <ErrorPage title="There is no such tournament">Check the address.</ErrorPage>;
  const { hosted, standings, played } = tournament;
  const live = lobby?.live.filter((match) => match.tournament === route.id) ?? [];
  const [first, second] = tournament.entrants.map((entrant) => entrant.replace(/^@/, ""));
  return (
    <div class="standings stack">
      <div class="spread">
        <h1>{tournament.title}</h1>
        <div class="actions-row">
          <a href={`#/projector/${route.id}`}>Projector</a>
          <Button onClick={() => download("standings.csv", standingsCsv(standings))}>CSV</Button>
        </div>
      </div>
      {hosted && <Entry tournament={tournament} hosted={hosted} />}
      <Results tournament={tournament} />
      {hosted?.cross && played > 0 && <CrossTable standings={standings} cross={hosted.cross} />}
      {tournament.sprt && <Sprt sprt={tournament.sprt} first={first} second={second} />}
      <div class="halves">
        <History tournament={route.id} newest={lobby?.finished[0]?.match} />
        {tournament.status === "running" && (
          <MatchCards title="Live now" matches={live} none="Between games." />
        )}
      </div>
    </div>
  );
}
