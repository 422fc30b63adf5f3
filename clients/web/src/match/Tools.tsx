import { analysisAddress } from "../analysis/address";
import { exported } from "../history/exporting";
import { labAddress } from "../lab/address";
import type { Snapshot } from "../protocol/messages";
import { gameInfo } from "../protocol/session";
import { Button, IconButton } from "../ui/Button";
import { copyAddress, download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { showError } from "../ui/Notices";
import { mySeats } from "./seats";
import { setupAt, type Viewpoint } from "./useViewpoint";

async function save(match: string, format: string): Promise<void> {
  const { filename, text } = await exported(match, format);
  download(filename, text);
}

/** Ways to take the match elsewhere. */
export function Tools({ now, viewpoint }: { now: Snapshot; viewpoint: Viewpoint }) {
  const setup = { ...setupAt(now, 0), position: viewpoint.scene.position };
  const place = { lines: [now.moves], line: 0, ply: viewpoint.ply };
  const isAtStake = now.rated && !now.outcome && mySeats(now).length > 0;
  return (
    <div class="tools">
      {!isAtStake && (
        <>
          <a class="button quiet" href={analysisAddress(setupAt(now, 0), place)}>
            <Icon name="branch" />
            Analyse
          </a>
          <a class="button quiet" href={labAddress({ setup })}>
            <Icon name="flask" />
            Open in lab
          </a>
        </>
      )}
      {gameInfo(now.game)?.formats.map((format) => (
        <Button
          key={format}
          look="quiet"
          icon="download"
          aria-label={`Download ${format.toUpperCase()}`}
          onClick={() => save(now.match, format).catch(showError)}
        >
          {format.toUpperCase()}
        </Button>
      ))}
      <IconButton icon="link" label="Copy the link" onClick={copyAddress} />
    </div>
  );
}
