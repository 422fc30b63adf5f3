import type { SiteRules } from "../protocol/messages";
import { games, offeredGames, rules } from "../protocol/session";
import { Toggle } from "../ui/fields";
import { act } from "./act";

async function change(changes: Partial<SiteRules>): Promise<void> {
  const before = rules.value;
  rules.value = { ...before, ...changes };
  if (!(await act({ type: "configure", rules: rules.value }))) rules.value = before;
}

export function Rules() {
  const offered = offeredGames.value.map(({ game }) => game);

  function offer(game: string, on: boolean) {
    const chosen = on ? [...offered, game] : offered.filter((each) => each !== game);
    change({ games: chosen.length === games.value.length ? null : chosen });
  }

  return (
    <section class="card stack" aria-label="Rules">
      <h2>Rules</h2>
      <Toggle label="Hints" on={rules.value.hints} onChange={(hints) => change({ hints })} />
      <Toggle
        label="Guests may play without a code"
        on={rules.value.guests === "player"}
        onChange={(on) => change({ guests: on ? "player" : "spectator" })}
      />
      <fieldset class="field">
        <legend>Games on offer</legend>
        <div class="actions-row">
          {games.value.map(({ game, title }) => (
            <Toggle
              key={game}
              label={title}
              on={offered.includes(game)}
              onChange={(on) => offer(game, on)}
            />
          ))}
        </div>
      </fieldset>
    </section>
  );
}
