import { Preview } from "../games/Preview";
import { gameUi } from "../games/registry";
import { moveName, type Scene } from "../games/ui";
import type { LabNode } from "../protocol/messages";
import { useAnswer } from "../protocol/useAnswer";
import { Button, IconButton } from "../ui/Button";
import { Figures } from "../ui/Figures";
import { capital, classes, number, valueText } from "../ui/format";
import { Formula } from "./Formula";
import { addition, describeScale, figure, isScaled, meanName, oddsOf, rewardOf } from "./figures";
import type { Lab } from "./Lab";
import { CHANCE, lineTo, movesTo, winRate } from "./nodes";
import type { PlayoutView } from "./Playout";
import type { Stage } from "./replay";
import type { Attention } from "./tree/Attention";
import "./Inspector.css";

const SETTLING_MS = 80;

interface Props {
  lab: Lab;
  stage: Stage;
  attention: Attention;
  playout: PlayoutView | null;
  root?: Scene;
}

/** A node's position, where the trace happens to hold it. */
function tracedScene({ current, path }: Stage, id: number): Scene | null {
  if (!current || id !== path.at(-1)) return null;
  return current.phase === "Selection" && current.simulation.expansion ? null : current.simulation;
}

function Position({ lab, stage, id, playout, root }: Omit<Props, "attention"> & { id: number }) {
  const { setup } = lab;
  const traced = tracedScene(stage, id);
  const line = movesTo(stage.nodes, id);
  // The bot plays the line, since its model of the game may differ from the rules.
  const { answer, pending } = useAnswer(
    traced || !line.length ? null : { type: "trace", ...setup, detail: 0, line },
    SETTLING_MS,
  );
  const ply = traced && playout?.simulation.playout[playout.played - 1];
  const scene = ply ?? traced ?? (line.length ? (answer?.reached ?? undefined) : root);
  return (
    <figure
      class={classes("node-position", ply && "simulation", pending && "is-stale")}
      aria-label={scene && `Position: ${scene.position}`}
    >
      <Preview game={setup.game} scene={scene} />
      <figcaption class="small">
        {ply
          ? `Playout, move ${playout.played} of ${playout.simulation.playout.length}`
          : "Its position"}
      </figcaption>
    </figure>
  );
}

function Score({ node, parent, c }: { node: LabNode; parent?: LabNode; c: number }) {
  if (!parent)
    return (
      <p class="muted small">
        The root is where every simulation starts, so it needs no UCT score. Click any other node
        for its formula.
      </p>
    );
  if (node.seat === CHANCE)
    return (
      <p class="muted small">Chance picks this node by its odds, {oddsOf(node)}, and not by UCT.</p>
    );
  if (!node.visits)
    return (
      <p class="muted small">
        With no visits yet it has no UCT score: an untried move always goes first.
      </p>
    );
  return <Formula node={node} parent={parent} c={c} />;
}

/** Another policy's score is known only where the simulation on show has weighed the node. */
function OwnScore({ stage: { policy, current }, id }: { stage: Stage; id: number }) {
  const weighed = current?.simulation.selection.flatMap(({ options }) => options);
  const option = weighed?.find(({ node, exploration }) => node === id && exploration);
  if (!option)
    return <p class="muted small">In this simulation, {policy} has given this node no score.</p>;
  const [mean, bonus, sum] = addition(option.exploitation, option.exploration);
  return <Figures of={{ Mean: mean, "The policy adds": bonus, [`Score by ${policy}`]: sum }} />;
}

function Counts({ node, stage }: { node: LabNode; stage: Stage }) {
  const { bounds, units } = stage;
  const mean = `${capital(meanName(stage))} for ${capital(node.owner)}`;
  return (
    <>
      <Figures
        of={{
          [isScaled(bounds) ? "Total score" : "Wins"]: figure(node.wins),
          Visits: number(node.visits),
          [mean]: node.visits ? valueText(winRate(node), units) : "–",
        }}
      />
      {isScaled(bounds) && (
        <p class="muted small">
          {describeScale(bounds)}.
          {node.visits > 0 &&
            !units &&
            ` The mean reward is ${number(rewardOf(winRate(node), bounds))}.`}
        </p>
      )}
    </>
  );
}

function heading({ seat }: LabNode, move?: string): string {
  if (!seat) return "The root";
  return `${capital(seat)} ${seat === CHANCE ? "drew" : "played"} ${move}`;
}

/** The node that the viewer picked, or else the one that the simulation has reached. */
export function Inspector({ lab, stage, attention, playout, root }: Props) {
  const { nodes, current } = stage;
  const picked = attention.pickedIn(nodes);
  const id = picked ?? stage.path.at(-1) ?? 0;
  const node = nodes[id];
  if (!node) return null;
  const ui = gameUi(lab.setup.game);
  const line = lineTo(nodes, id).map((each) => moveName(ui, each.notation));
  const isFolded = attention.foldedIn(nodes).includes(id);
  // While a simulation is under way its own constant holds; after it, the next one's.
  const c = current && current.phase !== "Backpropagation" ? current.simulation.c : lab.c;
  return (
    <section
      class={classes("inspector card stack", picked !== null && "is-picked")}
      aria-label="Node"
    >
      <div class="spread">
        <div class="clip">
          <h2>{heading(node, line.at(-1))}</h2>
          <p class="muted small clip" title={line.join(" ")}>
            {["Root", ...line].join(" › ")}
          </p>
        </div>
        {picked !== null && (
          <IconButton
            icon="close"
            label="Follow the search again"
            onClick={() => attention.pick(nodes, null)}
          />
        )}
      </div>
      <Position lab={lab} stage={stage} id={id} playout={playout} root={root} />
      <Counts node={node} stage={stage} />
      {stage.policy && node.seat !== CHANCE ? (
        <OwnScore stage={stage} id={id} />
      ) : (
        <Score node={node} parent={nodes[node.parent ?? -1]} c={c} />
      )}
      {picked !== null && nodes.some(({ parent }) => parent === id) && (
        <Button icon={isFolded ? "plus" : "minus"} onClick={() => attention.fold(nodes, id)}>
          {isFolded ? "Show its branch" : "Collapse its branch"}
        </Button>
      )}
    </section>
  );
}
