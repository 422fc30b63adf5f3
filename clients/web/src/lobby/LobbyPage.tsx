import { useState } from "preact/hooks";
import { simplestFirst } from "../games/registry";
import { History } from "../history/History";
import type { GameSummary, MatchSummary } from "../protocol/messages";
import { isSpectator, myMatches, offeredGames, readOnly } from "../protocol/session";
import { useTitle } from "../ui/hooks";
import { Bots } from "./Bots";
import { GameCard } from "./GameCard";
import { Hero } from "./Hero";
import { MatchCards } from "./MatchCards";
import { NewMatch } from "./NewMatch";
import type { Mode } from "./plan";
import { useLobby } from "./useLobby";
import "./LobbyPage.css";

export function LobbyPage() {
  useTitle(null);
  const lobby = useLobby();
  const [starting, setStarting] = useState<{ game: GameSummary; mode: Mode } | null>(null);
  const [open, live] = [lobby?.open ?? [], lobby?.live ?? []];
  const mine = new Set(myMatches.value.map(({ match }) => match));
  const others = (matches: MatchSummary[]) => matches.filter(({ match }) => !mine.has(match));
  if (readOnly.value) {
    return (
      <div class="lobby">
        <MatchCards title="Live now" matches={live} none="Nobody is playing just now." />
      </div>
    );
  }
  return (
    <div class="lobby">
      <Hero />
      {isSpectator.value && (
        <p class="empty">
          You can watch here. To play, <a href="#/link">sign in with a code</a>.
        </p>
      )}
      <section class="lobby-games" aria-label="Games">
        {simplestFirst(isSpectator.value ? [] : offeredGames.value).map((game) => (
          <GameCard key={game.game} game={game} onStart={(mode) => setStarting({ game, mode })} />
        ))}
      </section>
      {lobby && (
        <div class="lobby-lists">
          <div class="stack">
            <MatchCards title="Your matches" matches={myMatches.value} />
            <MatchCards title="Open seats" matches={others(open)} />
            <MatchCards
              title="Live now"
              matches={others(live)}
              none="No other match is on. Start two bots and watch them think."
            />
          </div>
          <div class="stack">
            <History newest={`${lobby.finished[0]?.match} ${mine.size}`} />
            <Bots bots={lobby.bots} />
          </div>
        </div>
      )}
      {starting && (
        <NewMatch {...starting} bots={lobby?.bots ?? []} onClose={() => setStarting(null)} />
      )}
    </div>
  );
}
