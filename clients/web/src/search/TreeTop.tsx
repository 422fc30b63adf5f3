import { hierarchy, tree } from "d3-hierarchy";
import { useRef } from "preact/hooks";
import { type GameUi, lineNames, type Search } from "../games/ui";
import type { TreeNode } from "../protocol/messages";
import { number, tone, valueText } from "../ui/format";
import { useSize } from "../ui/hooks";
import "./TreeTop.css";

const HEIGHT = 216;
const MOST_LEAVES = 11;
const COLUMN = 78;

interface Branch extends TreeNode {
  line: string[];
  children: Branch[];
}

/** The search's tree. A bot may have left its own move out, which is then taken from the table. */
function nodesOf({ stats, played }: Search): TreeNode[] {
  const nodes = stats.tree ?? [];
  if (!played || nodes.some(({ parent, move }) => parent < 0 && move === played)) return nodes;
  const { visits = 0, value = 0.5 } = stats.candidates.find(({ move }) => move === played) ?? {};
  return [...nodes, { parent: -1, move: played, visits, value }];
}

/** The chosen move, and the most-visited nodes that fit: so many levels, and so many leaves. */
function prune(nodes: TreeNode[], levels: number, chosen?: string): Branch {
  const root: Branch = { parent: -1, move: "", visits: 0, value: 0.5, line: [], children: [] };
  const kept = new Map([[-1, root]]);
  const rank = ({ parent, move, visits }: TreeNode) =>
    parent < 0 && move === chosen ? Number.MAX_SAFE_INTEGER : visits;
  let leaves = 1;
  for (const [index, node] of [...nodes.entries()].sort((a, b) => rank(b[1]) - rank(a[1]))) {
    const parent = kept.get(node.parent);
    if (!parent || parent.line.length >= levels) continue;
    if (parent.children.length && leaves++ >= MOST_LEAVES) continue;
    const branch = { ...node, line: [...parent.line, node.move], children: [] };
    parent.children.push(branch);
    kept.set(index, branch);
  }
  return root;
}

/** The busiest lines of a search, from left to right. A branch is as thick as it is visited. */
export function TreeTop({ ui, search }: { ui: GameUi; search: Search }) {
  const nodes = nodesOf(search);
  const chosen = search.played ?? search.stats.candidates[0]?.move;
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const levels = Math.max(1, Math.floor(width / COLUMN));
  const root = tree<Branch>()
    .size([HEIGHT - 18, 1])
    .separation(() => 1)(hierarchy(prune(nodes, levels, chosen)));
  const column = (width - 16) / Math.max(2, root.height);
  const most = Math.max(1, ...nodes.map(({ visits }) => visits));
  const at = ({ depth, x }: typeof root) => [7 + depth * column, 14 + x] as const;
  const links = root.links().map(({ source, target }) => ({
    ...target.data,
    value: target.data.visits ? target.data.value : null,
    key: target.data.line.join(" "),
    from: at(source),
    to: at(target),
  }));
  return (
    <div ref={box} class="tree-top">
      <svg
        width="100%"
        height={HEIGHT}
        role="img"
        aria-label="The most-visited lines of the search"
      >
        {links.map(({ key, from, to, visits, value }) => (
          <path
            key={key}
            class={tone(value)}
            stroke-width={1 + 8 * Math.sqrt(visits / most)}
            d={`M${from}C${from[0] + column / 2},${from[1]} ${from[0] + column / 4},${to[1]} ${to}`}
          />
        ))}
        {links.map(({ key, to, line, visits, value }) => (
          <g key={key} class={tone(value)} transform={`translate(${to})`}>
            <title>{`${number(visits)} visits, ${valueText(value, search.stats.reward_bounds)} for its mover`}</title>
            <circle r={2.5 + 3 * Math.sqrt(visits / most)} />
            <text x="-7" y="-4">
              {lineNames(ui, search.from.position, line).at(-1)}
            </text>
          </g>
        ))}
        <circle class="root" r="6" transform={`translate(${at(root)})`} />
      </svg>
    </div>
  );
}
