// A socket to the server that comes back by itself.

import { batch, signal } from "@preact/signals";
import { Heartbeat } from "./heartbeat";
import type { AnswerTo, ClientMessage, Hello, ServerMessage } from "./messages";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;
/** A connection that lasts this long resets the backoff. One that is closed at once does not. */
const STEADY_MS = 5000;
const REPLACED = 4000;
const SIGNED_OUT = 4001;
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

export const hasCode = (error: unknown, ...codes: string[]) =>
  error instanceof Refusal && codes.includes(error.code);

export const isDisconnection = (error: unknown) => hasCode(error, "disconnected");

/** Whether the same request may be granted later. */
export const isPassing = (error: unknown) => hasCode(error, ...PASSING_REFUSALS);

type Listener = (frame: ServerMessage) => void;
type Waiter = { resolve: Listener; onPart?: Listener; reject: (error: Refusal) => void };

export class Connection {
  /** `lost` mends itself; `refused` waits for `open`. */
  readonly status = signal<"connecting" | "online" | "lost" | "refused">("connecting");
  readonly refusal = signal<Refusal | null>(null);
  readonly heartbeat = new Heartbeat(
    () => this.tell({ type: "ping" }),
    () => this.retryLater(),
  );

  private socket: WebSocket | null = null;
  private readonly listeners = new Set<Listener>();
  private readonly waiters = new Map<unknown, Waiter>();
  private requests = 0;
  private pause = FIRST_PAUSE_MS;
  private welcomedAt = Number.POSITIVE_INFINITY;
  private retry = 0;

  constructor(
    private readonly url: string,
    private readonly hello: () => Hello,
  ) {}

  /** Connects afresh, with whatever `hello` now says. */
  open(): void {
    this.close();
    if (this.status.value !== "lost") this.status.value = "connecting";
    const socket = new WebSocket(this.url);
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = ({ data }) => batch(() => this.receive(JSON.parse(data)));
    socket.onclose = ({ code, reason }) => {
      if (code === SIGNED_OUT) this.giveUp(new Refusal("signed_out", reason));
      else if (code !== REPLACED) this.retryLater();
      else this.giveUp(new Refusal("replaced", "You have connected from another window."));
    };
    this.socket = socket;
    this.heartbeat.restart();
  }

  /** Hears every frame but errors that answer a request. Returns a function that stops it. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /**
   * The server's answer. An `error` is thrown as a `Refusal`. If it takes longer than `patienceMs`,
   * the connection counts as lost.
   */
  request<Request extends ClientMessage>(
    request: Request,
    patienceMs?: number,
  ): Promise<AnswerTo<Request>> {
    if (this.status.peek() !== "online") return Promise.reject(disconnected());
    const id = ++this.requests;
    this.socket?.send(JSON.stringify({ ...request, id }));
    if (patienceMs) setTimeout(() => this.waiters.has(id) && this.retryLater(), patienceMs);
    return new Promise((resolve, reject) => {
      this.waiters.set(id, { resolve: resolve as Listener, reject });
    });
  }

  /** A request that is answered in several frames. `onPart` gets each of them, the last too. */
  async stream<Request extends ClientMessage>(
    request: Request,
    onPart: (part: AnswerTo<Request>) => void,
  ): Promise<void> {
    const last = this.request(request);
    const waiter = this.waiters.get(this.requests);
    if (waiter) waiter.onPart = onPart as Listener;
    onPart(await last);
  }

  /** A request whose answer only the listeners need, and whose failure changes nothing. */
  tell(request: ClientMessage): void {
    this.request(request).catch(() => {});
  }

  private receive(frame: ServerMessage): void {
    this.heartbeat.restart();
    // An answer in several frames is complete with the last.
    const isPart = "more" in frame && frame.more;
    if (isPart) this.waiters.get(frame.id)?.onPart?.(frame);
    const waiter = isPart ? undefined : this.waiters.get(frame.id);
    if (waiter) this.waiters.delete(frame.id);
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
    if (isPassing(refusal)) this.retryLater();
    else this.giveUp(refusal);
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
    this.heartbeat.stop();
    this.welcomedAt = Number.POSITIVE_INFINITY;
    for (const waiter of this.waiters.values()) waiter.reject(disconnected());
    this.waiters.clear();
  }
}
