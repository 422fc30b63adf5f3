// Questions about the lab's tree.

import type { LabNode } from "../protocol/messages";
import { tone } from "../ui/format";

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

/** The root's most-visited child, which is the move that the textbook search plays. */
export const bestChild = (nodes: LabNode[]): LabNode | undefined =>
  nodes
    .filter(({ parent, visits }) => parent === 0 && visits > 0)
    .sort((a, b) => b.visits - a.visits || b.wins - a.wins)[0];
