// A sentence on what a phase did, in that step's own numbers.

import { describeResult } from "../games/results";
import { type GameUi, moveName } from "../games/ui";
import type { Choice, LabNode, Option, Simulation } from "../protocol/messages";
import { capital, plural } from "../ui/format";
import { addition, describeScale, figure, inRewards, isScaled, oddsOf, rewardOf } from "./figures";
import { CHANCE, childrenOf } from "./nodes";
import type { Stage } from "./replay";

const CHOICES_TOLD = 3;

export const uct = ({ exploitation, exploration }: Option) => exploitation + exploration;

const byChance = (ui: GameUi, node: LabNode) =>
  `draws ${moveName(ui, node.notation)} (odds ${oddsOf(node)})`;

/** The first choice by UCT is told in full, with its sum and its nearest rival. */
function choiceText(ui: GameUi, stage: Stage, { node, options }: Choice, inFull: boolean) {
  const { nodes, policy = "UCT" } = stage;
  const name = (id: number) => moveName(ui, nodes[id]?.notation);
  const taken = options.find((option) => option.node === node);
  if (!taken) return `chance ${byChance(ui, nodes[node] as LabNode)}`;
  if (stage.policy && !options.some(({ exploration }) => exploration))
    return `${policy} chooses ${name(node)}`;
  if (!inFull) return `${name(node)} (${uct(taken).toFixed(2)})`;
  const [exploitation, exploration, sum] = addition(taken.exploitation, taken.exploration);
  const [rival] = options.filter((option) => option !== taken).sort((a, b) => uct(b) - uct(a));
  const against = rival
    ? `, against ${addition(rival.exploitation, rival.exploration)[2]} for ${name(rival.node)}`
    : "";
  return `the highest ${policy} score leads to ${name(node)} (${exploitation} + ${exploration} = ${sum}${against})`;
}

function whyItStops(nodes: LabNode[], id: number): string {
  const { turn, options } = nodes[id] as LabNode;
  if (!turn) return "the game is over";
  if (turn === CHANCE) return "chance draws a new outcome";
  return `${capital(turn)} has ${plural(options - childrenOf(nodes, id).length, "untried move")}`;
}

function selection(ui: GameUi, stage: Stage, { selection }: Simulation): string {
  const { nodes, path } = stage;
  const why = whyItStops(nodes, path.at(-1) ?? 0);
  if (!selection.length)
    return `The search starts at the root and stops right there, because ${why}.`;
  const firstByUct = selection.find(({ options }) => options.length);
  const told = selection
    .slice(0, CHOICES_TOLD)
    .map((choice) => choiceText(ui, stage, choice, choice === firstByUct));
  if (selection.length > told.length)
    told.push(`${plural(selection.length - told.length, "level")} further`);
  return `From the root, ${told.join(", then ")}. There it stops, because ${why}.`;
}

function expansion(ui: GameUi, { nodes }: Stage, { expansion, position }: Simulation): string {
  if (!expansion) return "The game is over at this node, so there is no child to add.";
  const deed =
    expansion.seat === CHANCE
      ? byChance(ui, expansion)
      : `tries ${moveName(ui, expansion.notation)}`;
  const state = ui.caption ? `, ${ui.caption(position)},` : "";
  return `${capital(expansion.seat ?? "")} ${deed}. The new child${state} has no visits yet, and the tree grows to ${plural(nodes.length, "node")}.`;
}

function simulation(ui: GameUi, { bounds }: Stage, { playout, result }: Simulation): string {
  const story = playout.length
    ? `From there, ${plural(playout.length, "random move")} ${playout.length === 1 ? "is" : "are"} played, outside the tree.`
    : "There is nothing to play out.";
  const scaled = Object.entries(result.scores).map(
    ([seat, score]) =>
      `${capital(seat)}'s ${figure(rewardOf(score, bounds))} counts as ${figure(score)}`,
  );
  const scale = isScaled(bounds) ? ` ${describeScale(bounds)}: ${scaled.join(", ")}.` : "";
  return `${story} ${describeResult(ui, inRewards(result, bounds))}.${scale}`;
}

function backpropagation(_: GameUi, { nodes, path }: Stage, { result, gains }: Simulation): string {
  const scores = Object.entries(result.scores).map(
    ([seat, score]) => `${figure(score)} for ${capital(seat)}`,
  );
  return `The result travels back up. Each of the path's ${plural(path.length, "node")} gains a visit and ${gains ? "what the policy's backup makes of " : ""}its own player's score: ${scores.join(", ")}. The root now has ${plural(nodes[0]?.visits ?? 0, "visit")}.`;
}

const TELLERS = {
  Selection: selection,
  Expansion: expansion,
  Simulation: simulation,
  Backpropagation: backpropagation,
};

export function narrate(ui: GameUi, stage: Stage): string {
  if (stage.current) return TELLERS[stage.current.phase](ui, stage, stage.current.simulation);
  return "The tree is only its root: the position to decide. Each step is one phase, and four phases make one simulation.";
}
