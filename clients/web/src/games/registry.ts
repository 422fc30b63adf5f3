import folders from "games:index.tsx";
import type { GameUi } from "./ui";
import { usualUi } from "./usual";

const UIS = new Map(folders.map(([game, { ui }]) => [game, ui]));

export const gameUi = (game: string): GameUi => UIS.get(game) ?? usualUi;

export function simplestFirst<Game extends { game: string }>(games: Game[]): Game[] {
  const order = ({ game }: Game) => gameUi(game).order ?? Number.MAX_SAFE_INTEGER;
  return games.toSorted((a, b) => order(a) - order(b));
}
