// A game without a board: its text picture, and a button for each move.

import { valueText } from "../ui/format";
import { MoveButtons } from "./MoveButtons";
import { type BoardProps, type Scene, winRate } from "./ui";
import "./TextBoard.css";

export function Picture({ scene }: { scene: Scene }) {
  const text = typeof scene.view?.text === "string" ? scene.view.text : scene.position;
  const lines = text.split("\n");
  const shape = {
    "--columns": Math.max(...lines.map((line) => line.length)),
    "--rows": lines.length,
  };
  return (
    <div class="text-picture" style={shape}>
      <pre>{text}</pre>
    </div>
  );
}

export function TextBoard({ scene, controls, search, hint }: BoardProps) {
  const best = search?.isLive && search.stats.candidates[0];
  return (
    <div class="stack">
      <Picture scene={scene} />
      {controls && <MoveButtons moves={controls.legal} hint={hint} {...controls} />}
      {best && (
        <p class="muted small">
          Leaning to {best.move}
          {winRate(best) !== null && `, at ${valueText(best.value, search.stats.reward_bounds)}`}
        </p>
      )}
    </div>
  );
}
