import type { PlanNode, Stats } from "../protocol/messages";
import { percent, valueText } from "../ui/format";
import "./Plan.css";

const below = (plan: PlanNode[], index: number) =>
  plan.flatMap(({ parent }, child) => (parent === index && child > index ? child : []));

const isChance = (node?: PlanNode) => typeof node?.chance === "number";

export const hasBranches = ({ plan }: Stats) => Boolean(plan?.some(isChance));

/** Moves with no chance between them share a row. */
function Branch({ stats, index, depth }: { stats: Stats; index: number; depth: number }) {
  const plan = stats.plan ?? [];
  const first = plan[index] as PlanNode;
  const moves = isChance(first) ? [] : [first.move];
  let next = below(plan, index);
  while (next.length === 1 && !isChance(plan[next[0] as number])) {
    moves.push((plan[next[0] as number] as PlanNode).move);
    next = below(plan, next[0] as number);
  }
  const row = [
    isChance(first) && (
      <span key="if" class="muted">
        if {first.move} ({percent(first.chance ?? 0)}){moves.length > 0 && ": "}
      </span>
    ),
    <b key="do">{moves.join(", ")}</b>,
    <span key="worth" class="worth">
      {valueText(first.value, stats.reward_bounds)}
    </span>,
  ];
  if (next.length === 0) return <li>{row}</li>;
  return (
    <li>
      <details open={depth === 0}>
        <summary>{row}</summary>
        <ul>
          {next.map((child) => (
            <Branch key={plan[child]?.move} stats={stats} index={child} depth={depth + 1} />
          ))}
        </ul>
      </details>
    </li>
  );
}

/** A lone seat's plan as a decision tree, with the expected reward of each branch. */
export function Plan({ stats }: { stats: Stats }) {
  return (
    <div>
      <h3 class="eyebrow">The plan</h3>
      <ul class="plan" aria-label="Plan">
        {below(stats.plan ?? [], -1).map((index) => (
          <Branch key={index} stats={stats} index={index} depth={0} />
        ))}
      </ul>
    </div>
  );
}
