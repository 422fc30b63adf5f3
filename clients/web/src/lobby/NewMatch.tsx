import { useState } from "preact/hooks";
import { go, matchAddress } from "../app/routes";
import { stage } from "../match/staged";
import type { BotSummary, GameSummary } from "../protocol/messages";
import { server } from "../protocol/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Radios, Toggle } from "../ui/fields";
import { GameOptions } from "./GameOptions";
import { nextOpening } from "./openings";
import {
  CLOCKS,
  createRequest,
  firstPlan,
  isListed,
  type Mode,
  NO_CLOCK,
  needsOpening,
  type Plan,
} from "./plan";
import { Seats } from "./Seats";
import { StartPicker } from "./StartPicker";

const ACTIONS = { play: "Start", invite: "Create the invitation", watch: "Start and watch" };

interface Props {
  game: GameSummary;
  mode: Mode;
  bots: BotSummary[];
  /** A position and options that were chosen elsewhere. */
  fixed?: Partial<Plan>;
  onClose: () => void;
}

export function NewMatch({ game, mode, bots, fixed, onClose }: Props) {
  const [plan, setPlan] = useState(() => ({ ...firstPlan(game, mode), ...fixed }));
  const [problem, setProblem] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const change = (part: Partial<Plan>) => {
    setPlan((old) => ({ ...old, ...part }));
    setProblem(null);
  };

  async function submit() {
    setBusy(true);
    try {
      const opening = needsOpening(plan) ? nextOpening(game.game) : [];
      const { match } = await server.request(createRequest(game, plan, opening));
      if (plan.mode === "watch") stage(match);
      go(matchAddress(match));
    } catch (error) {
      setProblem((error as Error).message);
      setBusy(false);
    }
  }

  const modes: [Mode, string][] = [
    ["play", "Play"],
    ["watch", "Watch bots"],
  ];
  if (game.seats.length > 1) modes.push(["invite", "Invite a friend"]);
  return (
    <Dialog title={game.title} onClose={onClose} onSubmit={submit}>
      <Radios
        label="Match"
        value={plan.mode}
        options={modes}
        onChange={(next) => change({ mode: next })}
      />
      <Seats game={game} connected={bots} plan={plan} onChange={change} />
      <Radios
        label="Clock (minutes + seconds a move)"
        value={plan.clock}
        options={[[NO_CLOCK, "None"], ...CLOCKS.map((clock) => [clock, clock] as const)]}
        onChange={(clock) => change({ clock })}
      />
      {!fixed && (
        <StartPicker
          game={game}
          value={plan.position}
          isQuiet={problem !== null}
          onChange={(position) => change({ position })}
        />
      )}
      {plan.mode === "invite" && (
        <p class="muted small">
          {isListed(plan)
            ? "Anyone can take the seat from the lobby."
            : "It is private: only those with its link can take the seat."}
        </p>
      )}
      <details>
        <summary>More options</summary>
        <div class="stack">
          <GameOptions
            game={game}
            values={plan.options}
            onChange={(options) => change({ options })}
          />
          <Toggle
            label="Rated: no hints or take-backs, and no search shown until the end"
            on={plan.rated}
            onChange={(rated) => change({ rated })}
          />
          <Toggle
            label="Unlisted: only its link leads to it"
            on={!isListed(plan)}
            onChange={(unlisted) => change({ listed: !unlisted })}
          />
        </div>
      </details>
      <footer>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <Button type="submit" look="primary" disabled={isBusy} autofocus>
          {ACTIONS[plan.mode]}
        </Button>
      </footer>
    </Dialog>
  );
}
