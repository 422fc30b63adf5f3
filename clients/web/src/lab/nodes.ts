// Questions about the lab's tree.

import type { LabNode } from "../protocol/messages";
import { tone } from "../ui/format";

export const CHANCE = "chance";

export const winRate = ({ wins, visits }: LabNode) => wins / visits;

export const toneOf = (node: LabNode) => (node.visits ? tone(winRate(node)) : "unvisited");

export const childrenOf = (nodes: LabNode[], id: number) =>
  nodes.flatMap(({ parent }, child) => (parent === id ? child : []));

/** The nodes below the root on the way to one, itself included. */
export function lineTo(nodes: LabNode[], id: number): LabNode[] {
  const node = nodes[id];
  return node && node.parent !== null ? [...lineTo(nodes, node.parent), node] : [];
}

export function depthOf(nodes: LabNode[]): number {
  const depths: number[] = [];
  for (const { parent } of nodes) depths.push(parent === null ? 0 : (depths[parent] ?? 0) + 1);
  return Math.max(0, ...depths);
}

/** The node that a line of moves leads to, if the tree has it. A child comes after its parent. */
export function nodeAt(nodes: LabNode[], moves: string[]): number | null {
  let [id, depth] = [0, 0];
  nodes.forEach(({ parent, move }, child) => {
    if (parent === id && move === moves[depth]) [id, depth] = [child, depth + 1];
  });
  return depth === moves.length ? id : null;
}

export const movesTo = (nodes: LabNode[], id: number) =>
  lineTo(nodes, id).map(({ move }) => move ?? "");

/** The root's children, the most visited first. */
export const rankedMoves = (nodes: LabNode[]) =>
  childrenOf(nodes, 0)
    .map((id) => ({ id, node: nodes[id] as LabNode }))
    .sort(({ node: a }, { node: b }) => b.visits - a.visits || b.wins - a.wins);

/** The move that the search plays. Where chance moves, there is none to choose. */
export function bestMove({ nodes, favourite }: { nodes: LabNode[]; favourite?: string | null }) {
  const ranked = rankedMoves(nodes);
  const first = ranked.find(({ node }) => node.move === favourite) ?? ranked[0];
  return first?.node.visits && first.node.seat !== CHANCE ? first : undefined;
}
