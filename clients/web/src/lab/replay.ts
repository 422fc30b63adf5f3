// Plays back a bot's trace. Every choice and result is the bot's; this only adds them up.

import type { LabNode, Simulation } from "../protocol/messages";
import type { RewardBounds } from "./figures";

export const PHASES = ["Selection", "Expansion", "Simulation", "Backpropagation"] as const;
export type Phase = (typeof PHASES)[number];

/** The tree after `first` simulations, and the simulations that follow in detail. */
export interface Excerpt {
  first: number;
  nodes: LabNode[];
  simulations: Simulation[];
  bounds: RewardBounds;
  /** The same, for a lone seat that has units of its own. */
  units?: RewardBounds;
  policy?: string;
  policies: string[];
  usualC: number;
  /** Why the bot cut it short, if it did. */
  note?: string | null;
}

/** The search after some number of phases. */
export interface Stage {
  step: number;
  nodes: LabNode[];
  bounds: RewardBounds;
  units?: RewardBounds;
  /** Unless that is UCT. */
  policy?: string;
  /** The move that the policy would play, if it has a rule of its own for that. */
  favourite?: string | null;
  /** The phase that has just happened, and its simulation. Null before the first. */
  current: { phase: Phase; simulation: Simulation } | null;
  /** From the root to the deepest node that the simulation has reached. */
  path: number[];
}

/** The simulation that a step belongs to, counted from 0; -1 for the start. */
export const simulationOf = (step: number) => Math.ceil(step / PHASES.length) - 1;

export const lastStepOf = ({ first, simulations }: Excerpt) =>
  (first + simulations.length) * PHASES.length;

export const covers = (excerpt: Excerpt, step: number) =>
  Math.max(0, simulationOf(step)) >= excerpt.first && step <= lastStepOf(excerpt);

/** Applies a simulation's first phases to the nodes, and returns its path. */
function apply(nodes: LabNode[], simulation: Simulation, phases: number) {
  const { selection, expansion, result, gains } = simulation;
  const path = [0, ...selection.map(({ node }) => node)];
  if (phases >= 2 && expansion) path.push(nodes.push(expansion) - 1);
  for (const [depth, id] of (phases >= 4 ? path : []).entries()) {
    const node = nodes[id] as LabNode;
    nodes[id] = {
      ...node,
      visits: node.visits + 1,
      wins: node.wins + (gains?.[depth] ?? result.scores[node.owner] ?? 0),
    };
  }
  return path;
}

export function stageAt(excerpt: Excerpt, step: number): Stage {
  const { nodes, bounds, units, policy } = excerpt;
  const stage: Stage = { step, nodes: [...nodes], bounds, units, policy, current: null, path: [] };
  excerpt.simulations.forEach((simulation, index) => {
    const phases = Math.min(PHASES.length, step - (excerpt.first + index) * PHASES.length);
    if (phases <= 0) return;
    stage.path = apply(stage.nodes, simulation, phases);
    if (phases === PHASES.length) stage.favourite = simulation.favourite;
    stage.current = { phase: PHASES[phases - 1] as Phase, simulation };
  });
  return stage;
}
