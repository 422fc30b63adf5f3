import { type GameUi, moveName } from "../games/ui";
import { capital, classes, number, percent, plural, valueText } from "../ui/format";
import { meanName } from "./figures";
import { bestMove, CHANCE, rankedMoves, toneOf, winRate } from "./nodes";
import type { Stage } from "./replay";
import type { Attention } from "./tree/Attention";
import "./RootMoves.css";

interface Props {
  ui: GameUi;
  stage: Stage;
}

/** The search's answer so far, in a corner of the tree. */
export function Answer({ ui, stage }: Props) {
  const best = bestMove(stage)?.node;
  return (
    best && (
      <p class="lab-answer clip">
        <span class="muted">Best move</span> <b>{moveName(ui, best.notation)}</b>
      </p>
    )
  );
}

/** The root's moves, the most visited first. A click picks one's node. */
export function RootMoves({ ui, stage, attention }: Props & { attention: Attention }) {
  const { nodes, units } = stage;
  const [root, moves, best] = [nodes[0], rankedMoves(nodes), bestMove(stage)];
  if (!root?.turn) return null;
  const noun = root.turn === CHANCE ? "outcome" : "move";
  const untried = root.options - moves.length;
  const most = moves[0]?.node.visits || 1;
  const picked = attention.pickedIn(nodes);
  return (
    <section class="root-moves card" aria-label="Moves at the root">
      <div class="rows" style={{ "--moves": root.options }}>
        <table>
          <thead>
            <tr>
              <th scope="col">{capital(noun)}</th>
              <th scope="col">Visits</th>
              <th scope="col">{capital(meanName(stage))}</th>
            </tr>
          </thead>
          <tbody>
            {moves.map(({ id, node }) => (
              <tr key={node.move} class={classes(toneOf(node), id === picked && "is-picked")}>
                <th scope="row">
                  <button type="button" onClick={() => attention.pick(nodes, id)}>
                    {moveName(ui, node.notation)}
                  </button>
                  {id === best?.id && (
                    <span class="star" role="img" aria-label="Best move">
                      ★
                    </span>
                  )}
                </th>
                <td class="visits" style={{ "--share": percent(node.visits / most) }}>
                  {number(node.visits)}
                </td>
                <td class="mean">{node.visits ? valueText(winRate(node), units) : "–"}</td>
              </tr>
            ))}
            {untried > 0 && (
              <tr>
                <td class="muted" colSpan={3}>
                  {plural(untried, noun)} not tried yet
                </td>
              </tr>
            )}
          </tbody>
        </table>
      </div>
    </section>
  );
}
