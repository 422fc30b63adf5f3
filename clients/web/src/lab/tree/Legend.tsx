import { capital } from "../../ui/format";
import { meanName } from "../figures";
import type { Stage } from "../replay";
import "./Legend.css";

export function Legend({ stage }: { stage: Stage | null }) {
  const root = stage?.nodes[0];
  return (
    <div class="legend muted">
      <ul aria-label="Legend">
        <li class="high">60% or more</li>
        <li class="even">Between</li>
        <li class="low">40% or less</li>
        <li class="over">Game over</li>
        <li class="best">Best move</li>
      </ul>
      <p>
        Below a node: {meanName(stage ?? { bounds: [0, 1] })} and visits, for{" "}
        <b>the player who moved into it</b>
        {root && ` (at the root, for ${capital(root.owner)})`}.
      </p>
    </div>
  );
}
