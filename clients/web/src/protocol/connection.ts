// A socket to the server that comes back by itself.

import { signal } from "@preact/signals";
import type { AnswerTo, ClientMessage, Hello, ServerMessage } from "./messages";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;
const HEARTBEAT_MS = 8000;
/** A connection that lasts this long resets the backoff. One that is closed at once does not. */
const STEADY_MS = 5000;
const REPLACED = 4000;
const PASSING_REFUSALS = [
  "rate_limited",
  "too_many_connections",
  "storage_failed",
  "shutting_down",
];

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const disconnected = () => new Refusal("disconnected", "There is no connection to the server.");

export const isDisconnection = (error: unknown) =>
  error instanceof Refusal && error.code === "disconnected";

type Listener = (frame: ServerMessage) => void;
type Waiter = { resolve: Listener; reject: (error: Refusal) => void };

export class Connection {
  /** `lost` mends itself; `refused` waits for `open`. */
  readonly status = signal<"connecting" | "online" | "lost" | "refused">("connecting");
  readonly refusal = signal<Refusal | null>(null);

  private socket: WebSocket | null = null;
  private readonly listeners = new Set<Listener>();
  private readonly waiters = new Map<unknown, Waiter>();
  private requests = 0;
  private pause = FIRST_PAUSE_MS;
  private welcomedAt = Number.POSITIVE_INFINITY;
  private silentBeats = 0;
  private retry = 0;

  constructor(
    private readonly url: string,
    private readonly hello: () => Hello,
  ) {
    setInterval(() => this.beat(), HEARTBEAT_MS);
  }

  /** Connects afresh, with whatever `hello` now says. */
  open(): void {
    this.close();
    if (this.status.value !== "lost") this.status.value = "connecting";
    const socket = new WebSocket(this.url);
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) =>
      code === REPLACED
        ? this.giveUp(new Refusal("replaced", "You have connected from another window."))
        : this.retryLater();
    this.socket = socket;
  }

  /** Hears every frame but errors that answer a request. Returns a function that stops it. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The server's answer. An `error` is thrown as a `Refusal`. */
  request<Request extends ClientMessage>(request: Request): Promise<AnswerTo<Request>> {
    return new Promise((resolve, reject) => {
      if (this.status.peek() !== "online") return reject(disconnected());
      const id = ++this.requests;
      this.waiters.set(id, { resolve: resolve as Listener, reject });
      this.socket?.send(JSON.stringify({ ...request, id }));
    });
  }

  private receive(frame: ServerMessage): void {
    this.silentBeats = 0;
    const waiter = this.waiters.get(frame.id);
    this.waiters.delete(frame.id);
    if (frame.type === "error") {
      const refusal = new Refusal(frame.code, frame.message);
      if (waiter) waiter.reject(refusal);
      else if (this.status.value !== "online") this.turnedAway(refusal);
      return;
    }
    for (const listener of this.listeners) listener(frame);
    waiter?.resolve(frame);
    if (frame.type === "welcome") {
      this.welcomedAt = performance.now();
      this.refusal.value = null;
      this.status.value = "online";
    }
  }

  private turnedAway(refusal: Refusal): void {
    this.refusal.value = refusal;
    if (PASSING_REFUSALS.includes(refusal.code)) this.retryLater();
    else this.giveUp(refusal);
  }

  /** Browsers hide the socket's own pings, so a silent server is found by asking. */
  private beat(): void {
    if (!this.socket) return;
    this.silentBeats += 1;
    if (this.silentBeats > 2) this.retryLater();
    else this.request({ type: "ping" }).catch(() => {});
  }

  private retryLater(): void {
    if (performance.now() - this.welcomedAt > STEADY_MS) this.pause = FIRST_PAUSE_MS;
    this.close();
    this.status.value = "lost";
    this.retry = setTimeout(() => this.open(), (this.pause * (1 + Math.random())) / 2);
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE_MS);
  }

  private giveUp(refusal: Refusal): void {
    this.close();
    this.refusal.value = refusal;
    this.status.value = "refused";
  }

  private close(): void {
    clearTimeout(this.retry);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = null;
    this.silentBeats = 0;
    this.welcomedAt = Number.POSITIVE_INFINITY;
    for (const waiter of this.waiters.values()) waiter.reject(disconnected());
    this.waiters.clear();
  }
}
