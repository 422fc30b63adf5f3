import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ListHistory, MatchSummary } from "../protocol/messages";
import { gameInfo, server } from "../protocol/session";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { number } from "../ui/format";
import { showError } from "../ui/Notices";

export async function exported(match: string, format: string) {
  const file = { filename: "", text: "" };
  await server.stream({ type: "export", match, format, parts: true }, ({ filename, text }) => {
    file.filename = filename;
    file.text += text;
  });
  return file;
}

/** Oldest first. */
async function allPages(request: ListHistory, isWanted: () => boolean): Promise<MatchSummary[]> {
  const matches: MatchSummary[] = [];
  let before: number | null | undefined;
  while (before !== null && isWanted()) {
    const page = await server.request({ ...request, before, limit: 100 });
    matches.push(...page.matches);
    before = page.next;
  }
  return matches.reverse();
}

/** A format of their own that all these matches have, or else JSON. */
function sharedFormat(matches: MatchSummary[]): string {
  const lists = [...new Set(matches.map(({ game }) => game))].map((id) => gameInfo(id)?.formats);
  const isShared = (format: string) => lists.every((list) => list?.includes(format));
  return lists[0]?.find((format) => format !== "json" && isShared(format)) ?? "json";
}

/** Saves all that a filter finds, on any page, as one file. Another click stops it. */
export function ExportButton({ request }: { request: ListHistory }) {
  const [progress, setProgress] = useState<string | null>(null);
  const run = useRef<object | null>(null);
  function stop() {
    run.current = null;
    setProgress(null);
  }
  useLayoutEffect(() => stop, []);

  async function save() {
    const own = {};
    const isWanted = () => run.current === own;
    run.current = own;
    setProgress("…");
    const matches = await allPages(request, isWanted);
    const [format, texts] = [sharedFormat(matches), [] as string[]];
    for (const { match } of matches) {
      if (!isWanted()) return;
      setProgress(` (${number(texts.length)} of ${number(matches.length)})`);
      texts.push((await exported(match, format)).text);
    }
    if (!isWanted()) return;
    download(`playout.${format === "json" ? "jsonl" : format}`, ...texts);
    stop();
  }

  const fail = (error: unknown) => [stop(), showError(error)];
  return (
    <Button look="quiet" icon="download" onClick={progress ? stop : () => save().catch(fail)}>
      {progress ? `Stop exporting${progress}` : "Export these"}
    </Button>
  );
}
