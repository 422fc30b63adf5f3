// Where each node goes, in columns and levels. The camera turns those into pixels.

import { hierarchy, tree } from "d3-hierarchy";
import type { LabNode } from "../../protocol/messages";

export interface Place {
  id: number;
  parent: Place | null;
  column: number;
  level: number;
  /** The distance to the nearest node of its level, in columns. */
  room: number;
  /** The number of children hidden by collapsing it. */
  hidden: number;
}

export interface Layout {
  /** Level by level, from left to right. */
  places: Place[];
  byId: Map<number, Place>;
  left: number;
  right: number;
  levels: number;
}

const byMove = new Intl.Collator("en", { numeric: true }).compare;

export function layOut(nodes: LabNode[], folded: ReadonlySet<number>): Layout {
  const children = nodes.map((): number[] => []);
  nodes.forEach(({ parent }, id) => {
    if (parent !== null) children[parent]?.push(id);
  });
  // In the order of their moves, so that a child's side does not depend on when it was tried.
  const shown = (id: number) =>
    folded.has(id)
      ? []
      : children[id]?.sort((a, b) => byMove(nodes[a]?.move ?? "", nodes[b]?.move ?? ""));
  const root = tree<number>()
    .nodeSize([1, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.2))(hierarchy(0, shown));

  const layout: Layout = { places: [], byId: new Map(), left: 0, right: 0, levels: root.height };
  for (const { data: id, x: column, depth: level, parent } of root) {
    const before = layout.places.at(-1);
    const room = before?.level === level ? column - before.column : Number.POSITIVE_INFINITY;
    if (before) before.room = Math.min(before.room, room);
    const hidden = folded.has(id) ? (children[id]?.length ?? 0) : 0;
    const place = {
      id,
      parent: layout.byId.get(parent?.data ?? -1) ?? null,
      column,
      level,
      room,
      hidden,
    };
    layout.places.push(place);
    layout.byId.set(id, place);
    layout.left = Math.min(layout.left, column);
    layout.right = Math.max(layout.right, column);
  }
  return layout;
}
