// Add-to-ten on boardgame.io, with its default store in memory. Prints the port it listens on.
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const ten = {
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

const { app } = Server({ games: [ten], origins: [] });
const listener = app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
