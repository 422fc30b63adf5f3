import type { LabNode } from "../../protocol/messages";
import { capital } from "../../ui/format";
import "./Legend.css";

export function Legend({ nodes }: { nodes: LabNode[] }) {
  const [root] = nodes;
  return (
    <div class="legend muted">
      <ul aria-label="Legend">
        <li class="high">High: 60% or more</li>
        <li class="even">Neutral</li>
        <li class="low">Low: 40% or less</li>
        <li class="over">Game over</li>
      </ul>
      <p>
        Below a node: win rate and visits, for <b>the player who moved into it</b>
        {root && ` (at the root, for ${capital(root.owner)})`}.
      </p>
    </div>
  );
}
