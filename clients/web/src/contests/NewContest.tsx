import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { go, tournamentAddress } from "../app/routes";
import type { ContestPlan, GameSummary } from "../protocol/messages";
import { offeredGames, server } from "../protocol/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { IntegerField, Radios, Select, TextField, Toggle } from "../ui/fields";

type Format = ContestPlan["format"];

const FORMATS: Record<Format, [name: string, meaning: string]> = {
  "round-robin": ["Round robin", "Everyone meets everyone."],
  swiss: ["Swiss", "In each round, those with like scores meet. It suits a large field."],
  ladder: ["Ladder", "It keeps pairing whichever of its bots are online, until you stop it."],
};

const PACES: Record<string, Partial<ContestPlan>> = {
  "1 second a move": { move_time: 1 },
  "5 seconds a move": { move_time: 5 },
  "1 minute + 1 second": { clock: { initial: 60, increment: 1 } },
  "3 minutes + 2 seconds": { clock: { initial: 180, increment: 2 } },
  "5 minutes + 3 seconds": { clock: { initial: 300, increment: 3 } },
  "15 minutes + 10 seconds": { clock: { initial: 900, increment: 10 } },
  "No limit": {},
};

const usualSeats = ({ seats, optional_seats }: GameSummary) => seats.length - optional_seats.length;

function seatsOf({ seats, optional_seats }: GameSummary, count: number): string[] {
  const empty = optional_seats.slice(optional_seats.length - (seats.length - count));
  return seats.filter((seat) => !empty.includes(seat));
}

export function NewContest({ first, onClose }: { first: GameSummary; onClose: () => void }) {
  const fresh = (game: GameSummary, seats = usualSeats(game)) => ({ game, seats, games: seats });
  // Signals, since Enter in a number's field submits the form before it is drawn again.
  const table = useSignal(fresh(first));
  const rounds = useSignal(5);
  const setTable = (next: typeof table.value) => (table.value = next);
  const [title, setTitle] = useState("");
  const [format, setFormat] = useState<Format>("round-robin");
  const [pace, setPace] = useState("5 minutes + 3 seconds");
  const [rated, setRated] = useState(false);
  const [problem, setProblem] = useState("");
  const { game, seats, games } = table.value;

  async function organise() {
    const { seats, games } = table.value;
    const plan = {
      ...PACES[pace],
      title: title.trim() || `${game.title}: ${FORMATS[format][0]}`,
      game: game.game,
      seats: seatsOf(game, seats),
      rounds: format === "swiss" ? rounds.value : null,
      format,
      games,
      rated,
    };
    go(tournamentAddress((await server.request({ type: "organise", plan })).tournament));
  }

  return (
    <Dialog
      title="New tournament"
      onClose={onClose}
      onSubmit={() => organise().catch((error) => setProblem(error.message))}
    >
      <TextField label="Title" value={title} maxLength={200} onChange={setTitle} />
      <Select
        label="Game"
        value={game.game}
        options={offeredGames.value.map((each) => [each.game, each.title])}
        onChange={(id) =>
          setTable(fresh(offeredGames.value.find((each) => each.game === id) ?? game))
        }
      />
      <Radios
        label="Pairing"
        value={format}
        options={Object.entries(FORMATS).map(([key, [name]]) => [key as Format, name])}
        onChange={setFormat}
      />
      <p class="muted small">{FORMATS[format][1]}</p>
      {format === "swiss" && (
        <IntegerField
          label="Rounds"
          value={rounds.value}
          min={1}
          max={100}
          onChange={(count) => (rounds.value = count)}
        />
      )}
      {game.optional_seats.length > 0 && (
        <IntegerField
          label="Seats"
          value={seats}
          min={usualSeats(game)}
          max={game.seats.length}
          onChange={(count) => setTable(fresh(game, count))}
        />
      )}
      <IntegerField
        label="Games at each table"
        value={games}
        min={1}
        max={100}
        onChange={(count) => setTable({ ...table.value, games: count })}
      />
      <Select
        label="Time"
        value={pace}
        options={Object.keys(PACES).map((name) => [name, name])}
        onChange={setPace}
      />
      <Toggle label="Rated" on={rated} onChange={setRated} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <footer>
        <Button type="submit" look="primary">
          Open it to entrants
        </Button>
      </footer>
    </Dialog>
  );
}
