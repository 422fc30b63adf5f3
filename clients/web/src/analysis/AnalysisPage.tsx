import { useMemo, useState } from "preact/hooks";
import { type Route, useAddress } from "../app/routes";
import { MoveButtons } from "../games/MoveButtons";
import { gameUi } from "../games/registry";
import { describeResult } from "../games/results";
import { lineNames } from "../games/ui";
import { Stepper } from "../match/Stepper";
import type { GameSummary, Setup } from "../protocol/messages";
import { gameInfo, games, server } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";
import { SearchPanel } from "../search/SearchPanel";
import { Button } from "../ui/Button";
import { ErrorPage } from "../ui/ErrorPage";
import { capital, clamp } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { clearError, showError } from "../ui/Notices";
import { stored } from "../ui/stored";
import { AnalysisTools } from "./AnalysisTools";
import { analysisAddress, readAnalysis } from "./address";
import { MoveTree } from "./MoveTree";
import { useLiveSearch } from "./useLiveSearch";
import { afterMove, lineOf, movesMade, type Place, promoted, withoutMove } from "./variations";
import "./analysis.css";

const showsSearch = stored("analysing", true);
const CANNOT = "This position cannot be analysed";

function AnalysisBoard({ game, start, first }: { game: GameSummary; start: Setup; first: Place }) {
  const ui = gameUi(game.game);
  const [place, setPlace] = useState(first);
  const [flipped, setFlipped] = useState(false);
  const [pointedRank, setPointedRank] = useState<number | null>(null);
  const setup = { ...start, moves: movesMade(place) };
  const { answer, problem, pending } = useAnswer({ type: "inspect", ...setup });
  const scene = useMemo(() => answer && { ...answer, move: answer.moves?.at(-1) }, [answer]);
  const live = useLiveSearch(setup, scene && !pending && showsSearch.value ? scene : null);
  useAddress(analysisAddress(start, place));
  if (problem) return <ErrorPage title={CANNOT}>{problem}</ErrorPage>;
  if (!scene) return <p class="empty">Loading the position…</p>;

  async function play(text: string): Promise<boolean> {
    try {
      const moves = [...setup.moves, text];
      const after = await server.request({ type: "inspect", ...start, moves });
      setPlace((now) => (now === place ? afterMove(now, after.moves?.at(-1) ?? text) : now));
      clearError();
      return true;
    } catch (error) {
      showError(error);
      return false;
    }
  }

  const last = lineOf(place).length;
  const seek = (ply: number) => setPlace({ ...place, ply: clamp(ply, 0, last) });
  const step = (by: number) => setPlace((now) => ({ ...now, ply: clamp(now.ply + by, 0, last) }));
  const { turn, outcome } = scene;
  const isChance = turn === "chance";
  const legal = pending ? [] : scene.legal;
  const search = live.search ?? null;
  const best = search?.stats.candidates[0]?.move;
  const idle = outcome ? "The game is over." : isChance ? "Choose what chance does." : "Starting…";
  return (
    <div class="match analysis" data-game={game.game}>
      <section class="match-board" aria-label="Board">
        <div class="board">
          <ui.Board
            scene={scene}
            search={search && { ...search, isLive: true }}
            focus={search?.stats.candidates[pointedRank ?? -1]?.move}
            controls={turn && !isChance ? { seat: turn, legal, canPlay: !pending, play } : null}
            flipped={flipped}
          />
        </div>
        {isChance && <MoveButtons moves={legal} play={play} />}
      </section>
      <div class="match-side">
        <section class="match-panel card stack" aria-label="Analysis">
          <div class="match-status">
            <h1 class="eyebrow">{game.title}: analysis</h1>
            <h2>
              <output aria-label="Status">
                {outcome ? describeResult(ui, outcome) : `${capital(turn ?? "")} to move`}
              </output>
            </h2>
          </div>
          <MoveTree setup={start} place={place} onPlace={setPlace} />
          <Stepper
            viewpoint={{ ply: place.ply, last, isInPast: place.ply < last, seek, step }}
            takesArrows={!ui.takesArrows}
            onFlip={ui.flips ? () => setFlipped(!flipped) : undefined}
          />
          <div class="actions">
            <Button disabled={!place.line} onClick={() => setPlace(promoted(place))}>
              Make main line
            </Button>
            <Button disabled={!place.ply} onClick={() => setPlace(withoutMove(place))}>
              Delete from here
            </Button>
          </div>
        </section>
        <AnalysisTools game={game} setup={setup} scene={scene} />
      </div>
      <div class="match-insight">
        <SearchPanel
          ui={ui}
          search={search}
          chosen={best && lineNames(ui, scene.position, [best])[0]}
          absence={live.problem ?? idle}
          shown={showsSearch}
          onFocus={setPointedRank}
        />
      </div>
    </div>
  );
}

export function AnalysisPage({ route }: { route: Route }) {
  useTitle("Analysis");
  const usual = (gameInfo("chess") ?? games.value[0])?.game;
  if (!usual) return <p class="empty">Loading…</p>;
  try {
    const [start, first] = readAnalysis(route.query, usual);
    const game = gameInfo(start.game);
    if (!game) throw new Error(`This server has no game "${start.game}".`);
    return <AnalysisBoard game={game} start={start} first={first} />;
  } catch (error) {
    return <ErrorPage title={CANNOT}>{(error as Error).message}</ErrorPage>;
  }
}
