import { useState } from "preact/hooks";
import { go } from "../app/routes";
import { gameUi, simplestFirst } from "../games/registry";
import { labAddress } from "../lab/address";
import { PositionDialog } from "../lab/PositionDialog";
import { NewMatch } from "../lobby/NewMatch";
import { usualStrength } from "../lobby/strengths";
import type { GameSummary, Inspected, Setup } from "../protocol/messages";
import { games } from "../protocol/session";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { copy, copyAddress } from "../ui/files";
import { Icon } from "../ui/Icon";
import { analysisAddress } from "./address";

const open = ({ moves = [], ...setup }: Setup) =>
  go(analysisAddress(setup, { lines: [moves], line: 0, ply: moves.length }));

interface Props {
  game: GameSummary;
  /** With the moves up to the position that is shown. */
  setup: Setup;
  scene: Inspected;
}

/** Ways to another position, and ways to take this one elsewhere. */
export function AnalysisTools({ game, setup, scene }: Props) {
  const [dialog, setDialog] = useState<"position" | "play" | null>(null);
  const onClose = () => setDialog(null);
  const bots = Object.fromEntries(setup.seats?.map((seat) => [seat, usualStrength(game)]) ?? []);
  const side = game.seats.find((seat) => seat === scene.turn) ?? game.seats[0];
  const fixed = { position: scene.position, options: setup.options ?? {}, side, bots };
  return (
    <section class="analysis-tools card stack" aria-label="Position">
      <Select
        label="Game"
        value={game.game}
        options={simplestFirst(games.value).map(({ game, title }) => [game, title])}
        onChange={(id) => open({ game: id })}
      />
      <div class="actions">
        <Button icon="pencil" onClick={() => setDialog("position")}>
          Paste a position
        </Button>
        <Button icon="play" disabled={scene.outcome !== null} onClick={() => setDialog("play")}>
          Play from here
        </Button>
      </div>
      <div class="tools">
        <a class="button quiet" href={labAddress({ setup })}>
          <Icon name="flask" />
          Open in lab
        </a>
        <Button
          look="quiet"
          icon="copy"
          title={gameUi(game.game).positionName}
          onClick={() => copy("position", scene.position)}
        >
          Copy the position
        </Button>
        <Button look="quiet" icon="link" onClick={copyAddress}>
          Copy the link
        </Button>
      </div>
      {dialog === "position" && (
        <PositionDialog
          game={game}
          setup={setup}
          present={scene.position}
          onSetup={open}
          onClose={onClose}
        />
      )}
      {dialog === "play" && (
        <NewMatch game={game} mode="play" bots={[]} fixed={fixed} onClose={onClose} />
      )}
    </section>
  );
}
