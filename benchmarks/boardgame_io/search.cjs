// Answers each line `SIMULATIONS SEED` with the simulations a second of MCTSBot at add-to-ten.
process.env.NODE_ENV = "production";
const readline = require("node:readline");
const { MCTSBot } = require("boardgame.io/ai");
const { InitializeGame } = require("boardgame.io/internal");
const game = require("./ten.cjs");

const MOVES = [1, 2].map((amount) => ({ move: "add", args: [amount] }));

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [iterations, seed] = line.split(" ").map(Number);
    const bot = new MCTSBot({ game, enumerate: () => MOVES, iterations, seed });
    const state = InitializeGame({ game, numPlayers: 2 });
    const began = performance.now();
    const { metadata } = await bot.play(state, "0");
    if (metadata.visits !== iterations) throw new Error(`${metadata.visits} simulations`);
    console.log((1000 * iterations) / (performance.now() - began));
  }
}

main();
