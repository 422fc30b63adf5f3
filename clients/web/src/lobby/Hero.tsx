import { Icon } from "../ui/Icon";
import "./Hero.css";

/** An ornament: the branches of a tree, with their widths and the tones of their ends. */
const BRANCHES: [level: number, fromY: number, toY: number, width: number, tone: string][] = [
  [0, 78, 34, 4, "even"],
  [0, 78, 128, 2.5, "low"],
  [0, 78, 84, 9, "high"],
  [1, 34, 12, 2, "low"],
  [1, 34, 40, 3, "even"],
  [1, 128, 140, 2, "low"],
  [1, 84, 108, 3.5, "even"],
  [1, 84, 72, 7, "high"],
  [2, 40, 24, 2, "even"],
  [2, 108, 130, 2, "low"],
  [2, 108, 106, 2, "even"],
  [2, 72, 82, 2.5, "even"],
  [2, 72, 54, 5.5, "high"],
  [3, 54, 34, 2, "even"],
  [3, 82, 100, 1.5, "low"],
  [3, 54, 66, 4, "high"],
];

export function Hero() {
  return (
    <header class="hero">
      <div>
        <h1>Play a bot, and watch it think.</h1>
        <p class="muted">
          Its moves come from a Monte Carlo tree search that you can see.{" "}
          <a href="#/lab">
            Step through one
            <Icon name="forward" />
          </a>
        </p>
      </div>
      <svg viewBox="-14 0 390 152" aria-hidden="true">
        {BRANCHES.map(([level, from, to, width, tone], index) => (
          <path
            key={index}
            class={tone}
            stroke-width={width}
            d={`M${90 * level} ${from}c50 0 40 ${to - from} 90 ${to - from}`}
          />
        ))}
        {BRANCHES.map(([level, , to, width, tone], index) => (
          <circle key={index} class={tone} cx={90 * (level + 1)} cy={to} r={3.5 + 0.8 * width} />
        ))}
        <circle cy="78" r="12" />
      </svg>
    </header>
  );
}
