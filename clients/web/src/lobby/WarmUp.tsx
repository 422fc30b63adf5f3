import { isHouseReady } from "../protocol/house";
import { readOnly } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";

const PATIENCE_MS = 1000;

/** Drawn during a wait for a house bot. If that drags on because none is ready, it says so. */
export function WarmUp() {
  const { answer } = useAnswer(readOnly.value ? null : { type: "lobby" }, PATIENCE_MS);
  if (!answer || isHouseReady(answer)) return null;
  return <> The house bots are starting. The first time, they compile, for up to a minute.</>;
}
