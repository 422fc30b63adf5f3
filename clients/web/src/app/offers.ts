import { gameTitle, server } from "../protocol/session";
import { notify } from "../ui/Notices";
import { matchAddress, route } from "./routes";

/** A challenge reaches its player on any page. */
export function announceOffers(): void {
  server.listen((frame) => {
    if (frame.type !== "offer" || route.value.id === frame.match) return;
    const link = { href: matchAddress(frame.match), text: "See the match" };
    notify(`A seat waits for you in ${gameTitle(frame.game)}.`, { link });
  });
}
