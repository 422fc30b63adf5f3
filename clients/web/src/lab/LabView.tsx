import { useEffect, useMemo, useRef } from "preact/hooks";
import { gameUi } from "../games/registry";
import { useAnswer } from "../protocol/useAnswer";
import { Figures } from "../ui/Figures";
import { number } from "../ui/format";
import type { Run } from "./address";
import { Controls } from "./Controls";
import { GamePanel } from "./GamePanel";
import { Guide } from "./Guide";
import { Inspector } from "./Inspector";
import { type Lab, paceMs } from "./Lab";
import { bestMove, depthOf } from "./nodes";
import { Phases } from "./Phases";
import { Playout, usePlayout } from "./Playout";
import { Answer, RootMoves } from "./RootMoves";
import { Settings } from "./Settings";
import { Attention } from "./tree/Attention";
import { Legend } from "./tree/Legend";
import { Tree } from "./tree/Tree";
import { usePointerBlur } from "./usePointerBlur";
import "./LabView.css";

/** The time that a phase's animation gets when the viewer steps by hand. */
const UNHURRIED_MS = 2400;

interface Props {
  lab: Lab;
  onRestart: (change: Partial<Run>) => void;
  onShare: () => void;
}

/** The lab's parts, laid out. */
export function LabView({ lab, onRestart, onShare }: Props) {
  const { setup } = lab;
  const ui = gameUi(setup.game);
  const root = useAnswer({ type: "inspect", ...setup });
  const attention = useMemo(() => new Attention(), [lab]);
  const stage = lab.stage.value;
  const nodes = stage?.nodes ?? [];
  const phaseMs = lab.isRunning.value ? paceMs.value : UNHURRIED_MS;
  const playout = usePlayout(stage, phaseMs);
  const pointerBlur = usePointerBlur();

  // On a phone, a picked node's panel rises over the bottom of the screen.
  const tree = useRef<HTMLDivElement>(null);
  const hasPick = attention.pickedIn(nodes) !== null;
  useEffect(() => {
    if (hasPick) tree.current?.scrollIntoView({ block: "nearest" });
  }, [hasPick]);

  const isOver = Boolean(root.answer?.outcome) && !root.pending;
  const refusal = root.pending ? undefined : root.problem;
  const problem = isOver
    ? "The game is over, so there is nothing to search."
    : (refusal ?? lab.problem.value);
  const play = (move: string) =>
    onRestart({ setup: { ...setup, moves: [...(setup.moves ?? []), move] } });

  return (
    <div class="lab" data-game={setup.game} {...pointerBlur}>
      <h1 class="visually-hidden">Lab</h1>
      <div class="lab-left">
        <GamePanel
          setup={setup}
          root={root}
          onPlay={play}
          onSetup={(next) => onRestart({ setup: next })}
        />
        <Settings lab={lab} onRestart={onRestart} onShare={onShare} />
      </div>
      <section class="lab-main card" aria-label="Search" aria-busy={lab.isLoading.value}>
        <Controls
          lab={lab}
          disabled={isOver || Boolean(refusal)}
          best={stage ? bestMove(stage)?.node : undefined}
          onPlay={play}
        />
        <Phases stage={stage} ui={ui} problem={problem} isQuiet={lab.isRunning.value} />
        <div ref={tree} class="lab-tree">
          {stage && <Tree stage={stage} attention={attention} phaseMs={phaseMs} />}
          {stage && <Answer ui={ui} stage={stage} />}
          {stage?.step === 0 && !problem && (
            <p class="lab-hint muted">
              Press <b>Step</b> to grow the tree one phase at a time, or <b>Run</b> to watch it
              grow.
            </p>
          )}
          {stage && playout && <Playout ui={ui} bounds={stage.bounds} {...playout} />}
        </div>
        <Legend stage={stage} />
      </section>
      <div class="lab-right">
        <section class="card" aria-label="Totals">
          <Figures
            of={{
              "Total simulations": number(nodes[0]?.visits ?? 0),
              "Tree depth": number(depthOf(nodes)),
              Nodes: number(nodes.length),
            }}
          />
        </section>
        {stage && <RootMoves ui={ui} stage={stage} attention={attention} />}
        {stage && (
          <Inspector
            key={setup.game}
            root={root.pending ? undefined : root.answer}
            lab={lab}
            stage={stage}
            attention={attention}
            playout={playout}
          />
        )}
      </div>
      <Guide />
    </div>
  );
}
