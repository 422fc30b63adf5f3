// Writes the protocol's TypeScript types from its JSON Schema.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schemaFile = new URL("../../../docs/protocol.schema.json", import.meta.url);
const folder = new URL("../src/protocol/generated/", import.meta.url);

/** Drops the titles, which would each become an alias, and spells tuples the older way. */
function simplify(key, value) {
  if (key === "title" && typeof value === "string") return undefined;
  return value?.prefixItems ? { ...value, items: value.prefixItems } : value;
}

async function write(file, root, isAlwaysThere) {
  const { $defs } = JSON.parse(readFileSync(schemaFile, "utf8"), simplify);
  for (const model of Object.values($defs).filter((definition) => definition.properties)) {
    const sure = Object.entries(model.properties).filter(([name, field]) =>
      isAlwaysThere(name, field),
    );
    model.required = [...new Set([...(model.required ?? []), ...sure.map(([name]) => name)])];
  }
  const options = { additionalProperties: false, maxItems: -1, format: false };
  writeFileSync(new URL(file, folder), await compile({ ...$defs[root], $defs }, root, options));
}

mkdirSync(folder, { recursive: true });
// A client may leave out a field that has a default; the server fills each one in.
await write("requests.ts", "ClientMessage", (name) => name === "type");
await write("replies.ts", "ServerMessage", (_, field) => (field.default ?? null) !== null);
