import { IconButton } from "../ui/Button";
import { IntegerField, Select, Slider } from "../ui/fields";
import { number, plural } from "../ui/format";
import type { Run } from "./address";
import { type Lab, paceMs } from "./Lab";

const UCT = "uct";
const SEEDS = 1_000_000;

interface Props {
  lab: Lab;
  onRestart: (change: Partial<Run>) => void;
  onShare: () => void;
}

export function Settings({ lab, onRestart, onShare }: Props) {
  const onSeed = (seed: number) => onRestart({ seed });
  const onPolicy = (name: string) =>
    onRestart({ policy: name === UCT ? undefined : name, schedule: [] });
  const policies = new Set([UCT, ...lab.policies, lab.policy ?? UCT]);
  const change = lab.comingChange;
  const setPace = (ms: number) => {
    paceMs.value = ms;
  };
  return (
    <section class="game-panel card stack" aria-label="Settings">
      <Select
        label="Policy"
        value={lab.policy ?? UCT}
        options={[...policies].map((name) => [name, name])}
        onChange={onPolicy}
      />
      <Slider
        label="Exploration constant c"
        value={lab.c}
        shown={String(lab.c)}
        min={0}
        max={4}
        step={0.05}
        ends={["Exploitation", "Exploration"]}
        onChange={(c) => lab.setConstant(c)}
      />
      {change && (
        <p class="muted small">
          This run changes c to {change.c} after {plural(change.first, "simulation")}, unless you
          set it.
        </p>
      )}
      <Slider
        label="Speed"
        value={paceMs.value}
        shown={`${number(paceMs.value)} ms a phase`}
        min={10}
        max={2000}
        step={10}
        ends={["Fast", "Slow"]}
        onChange={setPace}
      />
      <div class="choose">
        <IntegerField label="Seed" value={lab.seed} min={0} max={10 ** 15 - 1} onChange={onSeed} />
        <IconButton
          icon="dice"
          label="Roll a new seed"
          onClick={() => onSeed(Math.floor(Math.random() * SEEDS))}
        />
        <IconButton icon="link" label="Copy a link to this run" onClick={onShare} />
      </div>
    </section>
  );
}
