import type { ComponentChildren } from "preact";
import { playerAddress } from "../app/routes";
import type { Occupant } from "../protocol/messages";
import { readOnly } from "../protocol/session";

/** How a player's page knows the holder of a seat. An imported game's players have none. */
export const whoIs = (occupant?: Occupant | null) =>
  occupant?.house ? occupant.name : (occupant?.spec ?? occupant?.player);

export function PlayerLink({ who, children }: { who?: string; children: ComponentChildren }) {
  if (!who || readOnly.value) return <>{children}</>;
  return (
    <a class="player-link" href={playerAddress(who)}>
      {children}
    </a>
  );
}
