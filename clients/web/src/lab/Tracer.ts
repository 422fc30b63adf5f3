import { gameUi } from "../games/registry";
import { requestFromHouse } from "../protocol/house";
import type { Setup, Stretch } from "../protocol/messages";
import { games } from "../protocol/session";
import { isScaled, type RewardBounds } from "./figures";
import { covers, type Excerpt, simulationOf } from "./replay";

const KEPT_EXCERPTS = 4;

/** Fetches excerpts of one search from a house bot, one at a time, and keeps the latest few. */
export class Tracer {
  private excerpts: Excerpt[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly setup: Setup & { policy?: string },
    private readonly seed: number,
    readonly schedule: Stretch[],
  ) {}

  known(step: number): Excerpt | undefined {
    return this.excerpts.findLast((excerpt) => covers(excerpt, step));
  }

  /** An excerpt with this step in it, or with a `note` on why the bot stopped short of it. */
  fetch(step: number, backwards = false): Promise<Excerpt> {
    const fetched = this.queue.then(() => this.known(step) ?? this.request(step, backwards));
    this.queue = fetched.catch(() => {});
    return fetched;
  }

  /** A tracer for a schedule that differs from simulation `first` on, knowing all before that. */
  branch(schedule: Stretch[], first: number): Tracer {
    const tracer = new Tracer(this.setup, this.seed, schedule);
    tracer.excerpts = this.excerpts
      .filter((excerpt) => excerpt.first <= first)
      .map((excerpt) => ({
        ...excerpt,
        simulations: excerpt.simulations.slice(0, first - excerpt.first),
      }));
    return tracer;
  }

  private async request(step: number, backwards: boolean): Promise<Excerpt> {
    const { setup, seed, schedule } = this;
    const detail = gameUi(setup.game).labBatch;
    const skip = Math.max(0, simulationOf(step) - (backwards ? Math.floor(detail / 2) : 0));
    const { nodes, simulations, note, reward_bounds, policies, usual_c } = await requestFromHouse({
      type: "trace",
      ...setup,
      seed,
      schedule,
      skip,
      detail,
    });
    const first = nodes[0]?.visits ?? 0;
    const bounds = reward_bounds as RewardBounds;
    const seats = games.peek().find(({ game }) => game === setup.game)?.seats;
    const units = (setup.seats ?? seats)?.length === 1 && isScaled(bounds) ? bounds : undefined;
    const { policy } = setup;
    const excerpt = {
      first,
      nodes,
      simulations,
      note,
      bounds,
      units,
      policy,
      policies,
      usualC: usual_c,
    };
    this.excerpts = [...this.excerpts.slice(1 - KEPT_EXCERPTS), excerpt];
    // A bot that gives fewer details than asked may have stopped before a step that it can give.
    if (backwards && !covers(excerpt, step)) return this.request(step, false);
    return excerpt;
  }
}
