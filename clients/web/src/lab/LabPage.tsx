import { useEffect, useState } from "preact/hooks";
import type { Route } from "../app/routes";
import { simplestFirst } from "../games/registry";
import { games, online } from "../protocol/session";
import { ErrorPage } from "../ui/ErrorPage";
import { copyAddress } from "../ui/files";
import { useTitle } from "../ui/hooks";
import { labAddress, type Run, readRun } from "./address";
import { Lab } from "./Lab";
import { LabView } from "./LabView";
import { useAddress } from "./useAddress";

function Session({ first }: { first: Run }) {
  const [lab, setLab] = useState(() => new Lab(first));
  const connected = online.value;
  const address = useAddress(labAddress(lab.run));

  useEffect(() => () => lab.pause(), [lab]);
  useEffect(() => {
    if (connected) lab.load();
  }, [lab, connected]);

  function restart(change: Partial<Run>) {
    const run = { ...lab.run, schedule: lab.freshSchedule, step: 0, ...change };
    address.push(labAddress(run));
    setLab(new Lab(run));
  }

  function share() {
    address.flush();
    copyAddress();
  }

  return <LabView lab={lab} onRestart={restart} onShare={share} />;
}

export function LabPage({ route }: { route: Route }) {
  useTitle("Lab");
  const [simplest] = simplestFirst(games.value);
  if (!simplest) return <p class="empty">Loading the lab…</p>;
  try {
    return <Session first={readRun(route.query, simplest.game)} />;
  } catch (error) {
    return <ErrorPage title="This run cannot be opened">{(error as Error).message}</ErrorPage>;
  }
}
