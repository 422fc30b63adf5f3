// A perfect player of add-to-ten, on the raw protocol. It needs Node 20.10 or later, and no package.
//
//   node examples/bots/counter.mjs [ws://127.0.0.1:8765/ws]
//   playout match ten @counter random

import { spawn } from "node:child_process";

const url = process.argv[2] ?? "ws://127.0.0.1:8765/ws";
let token; // Says who we are after a reconnection.
let me;
let pause = 100;
const seats = new Map(); // For each match, the seats that we hold.

/** Whoever leaves a sum of 1, 4, 7 or 10 wins. */
function choose(position) {
  const sum = Number.parseInt(position, 10);
  const winning = ["1", "2"].find((move) => (sum + Number(move)) % 3 === 1);
  const move = winning ?? "1";
  return { move, stats: { value: winning ? 1 : 0, pv: [move] } };
}

function hear(frame, send) {
  const { type, match, seq } = frame;
  const moveIfDue = (ply) => {
    if (seats.get(match)?.includes(frame.turn)) {
      send({ type: "move", match, ply, seq, ...choose(frame.position) });
    }
  };
  if (type === "welcome") {
    ({ token, player: me } = frame);
    pause = 100;
    console.log(`Ready as ${frame.name}`);
    for (const match of frame.matches) send({ type: "watch", match });
  } else if (type === "offer") {
    send({ type: "join", match, seat: frame.seat });
  } else if (type === "snapshot" && frame.status === "live") {
    seats.set(match, Object.keys(frame.seats).filter((seat) => frame.seats[seat].player === me));
    moveIfDue(frame.moves.length);
  } else if (type === "moved") {
    moveIfDue(frame.ply + 1);
  } else if (type === "ended") {
    seats.delete(match);
  } else if (type === "error") {
    console.error(frame.message);
  }
}

function connect() {
  const socket = new WebSocket(url);
  const send = (frame) => socket.send(JSON.stringify(frame));
  const key = process.env.PLAYOUT_KEY;
  socket.onopen = () =>
    send({ type: "hello", protocol: 1, name: "counter", kind: "bot", games: ["ten"], token, key });
  socket.onmessage = ({ data }) => hear(JSON.parse(data), send);
  // Some versions of Node report a failed connection with `error` alone.
  socket.onclose = socket.onerror = () => {
    socket.onclose = socket.onerror = null;
    pause = Math.min(2 * pause, 10_000);
    setTimeout(connect, pause);
  };
}

if (globalThis.WebSocket) {
  connect();
} else {
  // Before Node 22, WebSocket is behind a flag.
  const flagged = ["--experimental-websocket", "--no-warnings", ...process.argv.slice(1)];
  const child = spawn(process.execPath, flagged, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (status) => process.exit(status ?? 0));
}
