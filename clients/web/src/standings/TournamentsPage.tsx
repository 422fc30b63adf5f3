import { useState } from "preact/hooks";
import { tournamentAddress } from "../app/routes";
import { NewContest } from "../contests/NewContest";
import type { Tournament } from "../protocol/messages";
import { isStaff, offeredGames } from "../protocol/session";
import { Button } from "../ui/Button";
import { ago } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { Progress } from "./Progress";
import { useTournaments } from "./useTournaments";
import "./standings.css";

function Leader({ tournament: { standings, played, claimed } }: { tournament: Tournament }) {
  const leaders = standings.filter(
    ({ elo, points }) => elo === standings[0]?.elo && points === standings[0].points,
  );
  if (!played || !leaders.length) return null;
  return (
    <>
      {leaders.length > 1 ? "Tied" : "First"}
      {claimed && ", as its organiser claims"}: <b>{leaders.map(({ name }) => name).join(", ")}</b>{" "}
      ·{" "}
    </>
  );
}

export function TournamentsPage() {
  useTitle("Tournaments");
  const { tournaments, problem } = useTournaments();
  const [isOrganising, setOrganising] = useState(false);
  const [first] = offeredGames.value;
  return (
    <div class="standings stack">
      <h1>Tournaments</h1>
      <div class="spread">
        <p class="muted">
          An organiser can open one here. Anyone can run one in a terminal:{" "}
          <code>playout tournament GAME mcts classic</code>
        </p>
        {isStaff.value && first && (
          <Button look="primary" icon="plus" onClick={() => setOrganising(true)}>
            New tournament
          </Button>
        )}
      </div>
      {isOrganising && first && <NewContest first={first} onClose={() => setOrganising(false)} />}
      {problem && <p class="problem">{problem}</p>}
      {!problem && tournaments?.length === 0 && (
        <p class="empty">No tournament has been played here yet.</p>
      )}
      {tournaments?.map((each) => (
        <a key={each.tournament} class="tournament card" href={tournamentAddress(each.tournament)}>
          <h2>{each.title}</h2>
          <Progress tournament={each} />
          <p class="small">
            <Leader tournament={each} />
            <span class="muted">{ago(each.updated)}</span>
          </p>
        </a>
      ))}
    </div>
  );
}
