import type { BotSummary, GameSummary } from "../protocol/messages";
import { Radios, Select } from "../ui/fields";
import { capital } from "../ui/format";
import { ANY_SIDE, BUILT_IN, botFor, type Plan } from "./plan";
import { strengths } from "./strengths";

interface Props {
  game: GameSummary;
  connected: BotSummary[];
  plan: Plan;
  onChange: (part: Partial<Plan>) => void;
}

/** The viewer's side, and a bot for each other seat. */
export function Seats({ game, connected, plan, onChange }: Props) {
  const { mode, side, bots } = plan;
  const choices = [
    ...strengths(game),
    ...connected
      .filter((bot) => !bot.house && bot.games.includes(game.game))
      .map(({ name }) => [`@${name}`, name] as const),
  ];
  const isSymmetric = game.optional_seats.length === 0;
  const sides = game.seats.map((seat) => [seat, capital(seat)] as const);

  const picker = (seat: string, label: string, seats = [seat]) => (
    <Select
      key={seat}
      label={label}
      value={botFor(game, plan, seat)}
      options={game.optional_seats.includes(seat) ? [[BUILT_IN, "Built in"], ...choices] : choices}
      onChange={(bot) =>
        onChange({ bots: { ...bots, ...Object.fromEntries(seats.map((each) => [each, bot])) } })
      }
    />
  );
  const botSeats = game.seats.filter(
    (seat) => mode === "watch" || (mode === "play" && seat !== side),
  );
  // Where two seats are alike, one choice of opponent holds whichever side the viewer takes.
  const hasOneOpponent = mode === "play" && isSymmetric && game.seats.length === 2;
  return (
    <>
      {mode !== "watch" && sides.length > 1 && (
        <Radios
          label="Your side"
          value={side}
          options={isSymmetric ? [...sides, [ANY_SIDE, "Random"]] : sides}
          onChange={(next) => onChange({ side: next })}
        />
      )}
      {botSeats[0] && (
        <div class="fields">
          {hasOneOpponent
            ? picker(botSeats[0], "Opponent", game.seats)
            : botSeats.map((seat) => picker(seat, capital(seat)))}
        </div>
      )}
      {botSeats[0] && <p class="muted small">{game.levels_note}</p>}
    </>
  );
}
