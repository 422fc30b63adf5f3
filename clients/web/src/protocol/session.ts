// This browser's one connection, and who it is on the server.

import { computed, effect, signal } from "@preact/signals";
import { stored } from "../ui/stored";
import { Connection } from "./connection";
import type { GameSummary, Welcome } from "./messages";

const name = stored("name", "Guest");
const token = stored<string | null>("token", null);
const key = stored<string | null>("key", null);

/** Beside the page, so that a proxy's prefix is kept. */
const address = new URL("ws", location.href).href.replace(/^http/, "ws");

export const server = new Connection(address, () => ({
  type: "hello",
  protocol: 1,
  kind: "human",
  name: name.value,
  token: token.value,
  key: key.value,
}));

export const online = computed(() => server.status.value === "online");
export const me = signal<Welcome | null>(null);
/** True on a relay, where one can only watch. */
export const readOnly = computed(() => me.value?.read_only ?? false);
export const games = signal<GameSummary[]>([]);
export const hasKey = computed(() => key.value !== null);

export const gameInfo = (id: string) => games.value.find(({ game }) => game === id);
export const gameTitle = (id: string) => gameInfo(id)?.title ?? id;

export function rename(wanted: string): void {
  name.value = wanted;
  server.open();
}

export function unlock(text: string): void {
  key.value = text;
  server.open();
}

export function startSession(): void {
  server.listen((frame) => {
    if (frame.type === "games") games.value = frame.games;
    if (frame.type !== "welcome") return;
    me.value = frame;
    name.value = frame.name;
    token.value = frame.token;
  });
  effect(() => {
    if (online.value) server.request({ type: "games" }).catch(() => {});
  });
  addEventListener("online", () => server.status.value === "lost" && server.open());
  server.open();
}
