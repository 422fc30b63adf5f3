import { StartPreview } from "../games/Preview";
import type { GameSummary } from "../protocol/messages";
import { Button } from "../ui/Button";
import type { Mode } from "./plan";
import "./GameCard.css";

export function GameCard({ game, onStart }: { game: GameSummary; onStart: (mode: Mode) => void }) {
  return (
    <article class="game-card card" aria-label={game.title}>
      <StartPreview game={game.game} />
      <div>
        <h2>{game.title}</h2>
        <p class="muted small">{game.rules}</p>
      </div>
      <div class="buttons">
        <Button look="primary" icon="play" onClick={() => onStart("play")}>
          Play
        </Button>
        <Button icon="eye" onClick={() => onStart("watch")}>
          Watch bots
        </Button>
        {game.seats.length > 1 && (
          <Button icon="link" onClick={() => onStart("invite")}>
            Invite
          </Button>
        )}
      </div>
    </article>
  );
}
