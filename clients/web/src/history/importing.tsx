// Files of games, such as PGN, go to the server as they are: it reads them as `playout import` does.

import { useRef } from "preact/hooks";
import { go, matchAddress } from "../app/routes";
import { readOnly, server } from "../protocol/session";
import { Button } from "../ui/Button";
import { base64 } from "../ui/files";
import { plural } from "../ui/format";
import { notify, showError } from "../ui/Notices";

const PART_BYTES = 96 * 1024;
const subject = "import";

async function importFile(file: File, matches: string[], errors: string[]): Promise<void> {
  notify(`Importing ${file.name}…`, { subject });
  for (let offset = 0, more = true; more; offset += PART_BYTES) {
    const data = await base64(file.slice(offset, offset + PART_BYTES));
    more = offset + PART_BYTES < file.size;
    await server.stream({ type: "import_file", name: file.name, offset, data, more }, (part) => {
      if (part.type === "ok") return;
      matches.push(...part.matches);
      errors.push(...part.errors);
      notify(`Importing ${file.name}: ${plural(matches.length, "game")} so far…`, { subject });
    });
  }
}

async function importFiles(files: File[]): Promise<void> {
  const [matches, errors]: [string[], string[]] = [[], []];
  for (const file of files)
    await importFile(file, matches, errors).catch((error) => errors.push(error.message));
  const more = errors.length > 1 ? ` And ${plural(errors.length - 1, "more problem")}.` : "";
  const text = `Imported ${plural(matches.length, "game")}. ${errors[0] ?? ""}${more}`;
  const link = matches.length > 1 ? { href: "#/history", text: "See the history" } : undefined;
  const isProblem = errors.length > 0;
  notify(text.trim(), { subject, link, isProblem, holds: isProblem ? () => true : undefined });
  if (matches.length === 1) go(matchAddress(matches[0] as string));
}

/** Anywhere on the page, unless a part of it has its own use for a file. */
export function acceptDrops(): void {
  const isOurs = (event: DragEvent) =>
    !event.defaultPrevented && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (readOnly.value) showError("This server only relays matches, and imports none.");
    else importFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

export function ImportButton() {
  const input = useRef<HTMLInputElement>(null);
  function take(field: HTMLInputElement) {
    importFiles([...(field.files ?? [])]);
    field.value = "";
  }
  return (
    <>
      <Button
        look="quiet"
        icon="upload"
        title="Or drop a file, such as a PGN, anywhere on the page"
        onClick={() => input.current?.click()}
      >
        Import games
      </Button>
      <input ref={input} type="file" hidden multiple onChange={(e) => take(e.currentTarget)} />
    </>
  );
}
