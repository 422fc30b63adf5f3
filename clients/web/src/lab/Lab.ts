import { computed, signal } from "@preact/signals";
import { isDisconnection } from "../protocol/connection";
import type { Setup, Stretch } from "../protocol/messages";
import { clamp, number } from "../ui/format";
import { stored } from "../ui/stored";
import type { Run } from "./address";
import { covers, type Excerpt, lastStepOf, PHASES, simulationOf, stageAt } from "./replay";
import { constantAt, MOST_STRETCHES, withConstant } from "./schedule";
import { Tracer } from "./Tracer";

const MOST_SIMULATIONS = 5000;
const LAST_STEP = MOST_SIMULATIONS * PHASES.length;

/** The time that a running lab gives each phase. */
export const paceMs = stored("pace", 500);

/** One search of one position, and the place in it that the viewer has reached. */
export class Lab {
  readonly setup: Setup;
  readonly seed: number;
  readonly policy?: string;
  readonly isRunning = signal(false);
  readonly isLoading = signal(false);
  readonly problem = signal<string | null>(null);

  private readonly tracer;
  private readonly shown = signal<{ excerpt: Excerpt; step: number } | null>(null);
  /** Ahead of what is shown while the bot is being asked, so that no press is lost. */
  private wanted: number;
  private timer = 0;
  private askedAhead = 0;
  /** Whether the viewer has set c. Until then, going back replays the run that a link gave. */
  private isEdited = false;

  /** Computed only when drawn, so steps that no frame shows cost nothing. */
  readonly stage = computed(
    () => this.shown.value && stageAt(this.shown.value.excerpt, this.shown.value.step),
  );

  constructor({ setup, seed, policy, schedule, step }: Run) {
    this.setup = setup;
    this.seed = seed;
    this.policy = policy;
    this.tracer = signal(new Tracer({ ...setup, policy }, seed, schedule));
    this.wanted = Math.min(step, LAST_STEP);
  }

  get run(): Run {
    const { setup, seed, policy } = this;
    return {
      setup,
      seed,
      policy,
      schedule: this.tracer.value.schedule,
      step: this.shown.value?.step ?? this.wanted,
    };
  }

  /** The constant of the next simulation to begin. */
  get c(): number {
    return constantAt(this.run.schedule, this.nextSimulation, this.usualC);
  }

  /** For a run that starts again with the present c. */
  get freshSchedule(): Stretch[] {
    return withConstant([], 0, this.c, this.usualC);
  }

  /** Those that the house bot offers. */
  get policies(): string[] {
    return this.shown.value?.excerpt.policies ?? [];
  }

  private get usualC(): number | undefined {
    return this.shown.value?.excerpt.usualC;
  }

  /** The next change of c that the run has in store. */
  get comingChange(): Stretch | undefined {
    return this.run.schedule.find(({ first }) => first > this.nextSimulation);
  }

  setConstant(c: number): void {
    const schedule = withConstant(this.run.schedule, this.nextSimulation, c, this.usualC);
    if (schedule.length > MOST_STRETCHES) {
      this.problem.value = `One run holds ${MOST_STRETCHES} changes of c. Reset to start anew.`;
      return;
    }
    this.isEdited = true;
    this.reschedule(schedule, this.nextSimulation);
  }

  /** Stepping back over the viewer's own change of c undoes it. */
  step(phases: number): void {
    this.pause();
    const [{ schedule }, next] = [this.run, simulationOf(Math.max(0, this.wanted + phases)) + 1];
    const kept = schedule.filter(({ first }) => first <= next);
    if (this.isEdited && kept.length < schedule.length) this.reschedule(kept, next + 1);
    this.goTo(this.wanted + phases);
  }

  /** Finishes so many simulations, the one under way included. */
  simulate(count: number): void {
    this.step(count * PHASES.length - (this.wanted % PHASES.length));
  }

  /** Goes back to the start: of a link's run, or of a new one with the c that the viewer has set. */
  reset(): void {
    if (this.isEdited) this.reschedule(this.freshSchedule, 0);
    this.step(-this.wanted);
  }

  play(): void {
    this.isRunning.value = true;
    this.goTo(this.wanted);
    this.tick();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.isRunning.value = false;
  }

  /** Shows the wanted step, asking the bot if need be. Call it again after a lost connection. */
  async load(): Promise<void> {
    if (this.isLoading.peek()) return;
    this.isLoading.value = true;
    try {
      while (!this.showKnown()) await this.fetchWanted();
    } catch (error) {
      if (!isDisconnection(error)) this.stop((error as Error).message);
    }
    this.isLoading.value = false;
  }

  private get nextSimulation(): number {
    return simulationOf(this.run.step) + 1;
  }

  private reschedule(schedule: Stretch[], differsFrom: number): void {
    this.tracer.value = this.tracer.value.branch(schedule, differsFrom);
    this.askedAhead = 0;
  }

  private goTo(step: number): void {
    this.problem.value = null;
    this.wanted = clamp(step, 0, LAST_STEP);
    if (step > LAST_STEP) {
      this.pause();
      this.problem.value = `The lab goes up to ${number(MOST_SIMULATIONS)} simulations.`;
    }
    if (!this.showKnown()) this.load();
  }

  private showKnown(): boolean {
    const excerpt = this.tracer.peek().known(this.wanted) ?? this.cutShortAtWanted();
    if (excerpt) this.shown.value = { excerpt, step: this.wanted };
    return excerpt !== undefined;
  }

  /** An excerpt that a cap left without details shows its tree all the same. */
  private cutShortAtWanted(): Excerpt | undefined {
    const shown = this.shown.peek();
    return shown?.step === this.wanted && shown.excerpt.note ? shown.excerpt : undefined;
  }

  private async fetchWanted(): Promise<void> {
    const step = this.wanted;
    const excerpt = await this.tracer.peek().fetch(step, step < (this.shown.peek()?.step ?? 0));
    if (covers(excerpt, step)) return;
    excerpt.note ??= "The search goes no further.";
    this.shown.value = { excerpt, step: lastStepOf(excerpt) };
    this.stop(excerpt.note);
  }

  private stop(problem: string): void {
    this.pause();
    this.problem.value = problem;
    this.wanted = this.run.step;
  }

  private tick(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tick(), paceMs.value);
    const shown = this.shown.value;
    if (shown?.step !== this.wanted) return;
    this.goTo(this.wanted + 1);
    // Asking ahead keeps the run from pausing at the end of each excerpt.
    const beyond = lastStepOf(shown.excerpt) + 1;
    if (beyond !== this.askedAhead && beyond <= LAST_STEP) {
      this.askedAhead = beyond;
      this.tracer.value.fetch(beyond).catch(() => {});
    }
  }
}
