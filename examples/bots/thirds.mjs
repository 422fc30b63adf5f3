// A bot in JavaScript. It plays add-to-ten perfectly, and any other game's first legal move.
//
//   playout match ten "exec:cmd=node examples/bots/thirds.mjs" random

import { createInterface } from "node:readline";

const say = (answer) => console.log(JSON.stringify(answer));
let game;

for await (const line of createInterface({ input: process.stdin })) {
  const { type, position, legal, ...rest } = JSON.parse(line);
  if (type === "start") {
    game = rest.game;
    say({ ready: true });
  } else if (type === "turn") {
    // Whoever makes the sum 1, 4, 7 or 10 wins.
    const wins = (move) => game === "ten" && (Number.parseInt(position) + Number(move)) % 3 === 1;
    const candidates = legal.map((move) => ({ move, visits: 1, value: Number(wins(move)) }));
    candidates.sort((a, b) => b.value - a.value);
    if (game === "ten") say({ stats: { value: candidates[0].value, candidates } });
    say({ move: candidates[0].move });
  }
}
