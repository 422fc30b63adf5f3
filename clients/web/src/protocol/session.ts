// This browser's one connection, and who it is on the server.

import { computed, effect, signal, untracked } from "@preact/signals";
import { stored } from "../ui/stored";
import { Connection, type Refusal } from "./connection";
import type { GameSummary, MatchSummary, Outage, SiteRules, Welcome } from "./messages";

const GUEST = "Guest";
const CODE_REFUSALS = ["bad_code", "bad_message", "banned", "wrong_kind"];
const name = stored("name", GUEST);
const token = stored<string | null>("token", null);
const key = stored<string | null>("key", null);
/** A new name, until the server has accepted it. */
let wantedName: string | null = null;
/** A code that makes this browser another player, until the server has answered. */
let signingIn: { code: string; settle: (refusal?: Refusal) => void } | null = null;

/** Beside the page, so that a proxy's prefix is kept. */
const address = new URL("ws", location.href).href.replace(/^http/, "ws");

export const server = new Connection(address, () => ({
  type: "hello",
  protocol: 1,
  kind: "human",
  name: wantedName ?? name.peek(),
  keep_name: wantedName === null,
  token: token.peek(),
  code: signingIn?.code,
  key: key.peek(),
}));

export const online = computed(() => server.status.value === "online");
/** True on a relay that no longer hears of the matches. */
export const isRelayCutOff = signal(false);
/** Whether news of a match would arrive just now. */
export const inTouch = computed(
  () =>
    online.value &&
    !server.heartbeat.isSilent.value &&
    !isRelayCutOff.value &&
    !outage.value.includes("database"),
);
export const me = signal<Welcome | null>(null);
/** True on a relay, where one can only watch. */
export const readOnly = computed(() => me.value?.read_only ?? false);
export const rules = signal<SiteRules>({ games: null, hints: true, guests: "player" });
export const isOperator = computed(() => me.value?.role === "operator");
export const isStaff = computed(() => isOperator.value || me.value?.role === "organiser");
export const isSpectator = computed(() => me.value?.role === "spectator");
/** What this server of a site cannot reach. */
export const outage = signal<Outage["away"]>([]);
/** Whether a code has been sent, and the server has yet to accept or refuse it. */
export const isSigningIn = signal(false);
export const games = signal<GameSummary[]>([]);
export const offeredGames = computed(() =>
  games.value.filter(({ game }) => rules.value.games?.includes(game) ?? true),
);
/** The unfinished matches that this player started, sits in or is invited to. */
export const myMatches = signal<MatchSummary[]>([]);
/** Counts the times that this browser has stopped being who it was. */
export const signOuts = signal(0);
export const hasKey = computed(() => key.value !== null);

export const isMe = (player?: string | null) => Boolean(player) && player === me.value?.player;
export const gameInfo = (id: string) => games.value.find(({ game }) => game === id);
export const gameTitle = (id: string) => gameInfo(id)?.title ?? id;

export function rename(wanted: string): void {
  wantedName = wanted;
  server.open();
}

/** Rejects if the code is refused, and the browser then stays who it was. */
export function signIn(code: string): Promise<void> {
  isSigningIn.value = true;
  return new Promise<void>((resolve, reject) => {
    signingIn = { code, settle: (refusal) => (refusal ? reject(refusal) : resolve()) };
    server.open();
  }).finally(() => {
    isSigningIn.value = false;
  });
}

function answerRefusal(refusal: Refusal | null): void {
  if (refusal?.code === "signed_out") {
    me.value = null;
    myMatches.value = [];
    token.value = null;
    name.value = GUEST;
    signOuts.value += 1;
  } else if (signingIn && refusal && CODE_REFUSALS.includes(refusal.code)) {
    signingIn.settle(refusal);
    signingIn = null;
  } else return;
  server.open();
}

export function unlock(text: string): void {
  key.value = text;
  server.open();
}

export function startSession(): void {
  server.listen((frame) => {
    if (frame.type === "games") games.value = frame.games;
    if (frame.type === "mine") myMatches.value = frame.matches;
    if (frame.type === "upstream") isRelayCutOff.value = !frame.connected;
    if (frame.type === "outage") outage.value = frame.away;
    if (frame.type === "configured") rules.value = frame.rules;
    if (frame.type !== "welcome") return;
    outage.value = [];
    rules.value = frame.rules;
    isRelayCutOff.value = false;
    if (!signingIn && !frame.read_only && token.value && token.value !== frame.token)
      signOuts.value += 1;
    signingIn?.settle();
    signingIn = wantedName = null;
    me.value = frame;
    name.value = frame.name;
    token.value = frame.token;
  });
  effect(() => {
    if (!online.value) return;
    server.tell({ type: "games" });
    if (!readOnly.value) server.tell({ type: "mine", follow: true });
  });
  server.refusal.subscribe(answerRefusal);
  // Another tab has changed who this browser is.
  effect(() => {
    const [savedName, savedToken, known] = [name.value, token.value, me.peek()];
    if (known && (known.name !== savedName || known.token !== savedToken))
      untracked(() => server.open());
  });
  addEventListener("online", () => server.status.value === "lost" && server.open());
  server.open();
}
