import { tournamentAddress } from "../app/routes";
import { ago } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { Progress } from "./Progress";
import { useTournaments } from "./useTournaments";
import "./standings.css";

export function TournamentsPage() {
  useTitle("Tournaments");
  const tournaments = useTournaments();
  return (
    <div class="standings stack">
      <h1>Tournaments</h1>
      <p class="muted">
        Start one in a terminal, and it appears here:{" "}
        <code>playout tournament chess mcts classic</code>
      </p>
      {tournaments?.length === 0 && <p class="empty">No tournament has been played here yet.</p>}
      {tournaments?.map((each) => (
        <a key={each.tournament} class="tournament card" href={tournamentAddress(each.tournament)}>
          <h2>{each.title}</h2>
          <Progress tournament={each} />
          <p class="small">
            {each.played > 0 && each.standings[0] && (
              <>
                First: <b>{each.standings[0].name}</b> ·{" "}
              </>
            )}
            <span class="muted">{ago(each.updated)}</span>
          </p>
        </a>
      ))}
    </div>
  );
}
