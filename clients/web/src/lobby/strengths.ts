// The house bots on offer. Every list of strengths and every bot's name comes from this table.

export const STRENGTHS = [
  { spec: "random", name: "Random", detail: "any legal move" },
  { spec: "classic", name: "Classic", detail: "textbook UCT" },
  { spec: "mcts:sims=200", name: "MCTS light", detail: "200 simulations" },
  { spec: "mcts:movetime=1000", name: "MCTS", detail: "1 second a move" },
  { spec: "mcts:movetime=3000", name: "MCTS deep", detail: "3 seconds a move" },
];

export const USUAL_STRENGTH = "mcts:movetime=1000";

export const describeSpec = (spec: string) =>
  STRENGTHS.find((strength) => strength.spec === spec)?.name ?? spec;
