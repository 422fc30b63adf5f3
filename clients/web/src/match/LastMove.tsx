import { gameUi } from "../games/registry";
import { moveName } from "../games/ui";
import { capital } from "../ui/format";
import type { MatchRecord } from "./record";
import type { Viewpoint } from "./useViewpoint";

/** A reply can come before a screen reader has said one's own move, so it is given both. */
const ANNOUNCED = 2;

interface Props {
  record: MatchRecord;
  viewpoint: Viewpoint;
  isAnnounced: boolean;
}

/** The move that led to the board: spoken, and on a phone shown where the move list has no room. */
export function LastMove({ record: { now, moments }, viewpoint: { ply }, isAnnounced }: Props) {
  const ui = gameUi(now.game);
  function describe(index: number, speak?: (notation: string) => string): string {
    const [seat, notation = ""] = [moments[index + 1]?.seat, now.notation[index]];
    return `${seat ? `${capital(seat)}: ` : ""}${speak?.(notation) ?? moveName(ui, notation)}`;
  }
  const recent = Array.from({ length: ANNOUNCED }, (_, index) => ply - ANNOUNCED + index);
  return (
    <>
      <p class="latest-move muted small">
        {ply ? `Last move · ${describe(ply - 1)}` : "No moves yet"}
      </p>
      <div class="visually-hidden" role="log" aria-label="Spoken moves">
        {recent.map(
          (index) => isAnnounced && index >= 0 && <p key={index}>{describe(index, ui.speak)}</p>,
        )}
      </div>
    </>
  );
}
