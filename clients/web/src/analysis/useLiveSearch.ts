import { useEffect, useState } from "preact/hooks";
import type { Scene, Search } from "../games/ui";
import { hasCode } from "../protocol/connection";
import type { Inspected, Setup } from "../protocol/messages";
import { online, server } from "../protocol/session";

/** Stepping quickly through a game starts no search on the way. */
const REST_MS = 120;

/** A house bot's search of a position, as it grows. `scene` is null until the position is known. */
export function useLiveSearch(setup: Setup, scene: (Scene & Inspected) | null) {
  const seat = scene?.turn !== "chance" && scene?.turn;
  const key = seat && online.value && JSON.stringify(setup);
  const [last, setLast] = useState<{ key?: unknown; search?: Search; problem?: string }>({});

  useEffect(() => {
    if (!key || !seat || !scene) return;
    let isWanted = true;
    const search = (): unknown =>
      server
        .stream({ type: "analyse", ...setup }, ({ stats, more }) => {
          if (isWanted) setLast({ key, search: { stats, seat, from: scene, isLive: !!more } });
        })
        .catch((error) => {
          if (!isWanted || hasCode(error, "disconnected")) return;
          // On a first start the house bots may take longer to compile than a job may last.
          if (hasCode(error, "job_timeout")) search();
          else setLast({ key, problem: error.message });
        });
    const timer = setTimeout(search, REST_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);

  return key && last.key === key ? last : {};
}
