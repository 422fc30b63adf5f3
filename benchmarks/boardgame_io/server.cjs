// Add-to-ten on boardgame.io, with its default store in memory. Prints the port it listens on.
const { Server } = require("boardgame.io/server");
const ten = require("./ten.cjs");

const { app } = Server({ games: [ten], origins: [] });
const listener = app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
