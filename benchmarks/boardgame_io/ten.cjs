// Add-to-ten, for boardgame.io.
const { INVALID_MOVE } = require("boardgame.io/core");

module.exports = {
  name: "ten",
  setup: () => ({ sum: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    add: ({ G }, amount) => {
      if (amount !== 1 && amount !== 2) return INVALID_MOVE;
      G.sum += amount;
    },
  },
  endIf: ({ G, ctx }) => {
    if (G.sum < 10) return undefined;
    return { winner: G.sum === 10 ? ctx.currentPlayer : String(1 - ctx.currentPlayer) };
  },
};
