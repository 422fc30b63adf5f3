import "./styles/theme.css";
import "./styles/base.css";
import { options, render } from "preact";
import { App } from "./app/App";
import { acceptDrops } from "./history/importing";
import { announceNews } from "./match/news";
import { resumeDeliveries } from "./match/outbox";
import { signOuts, startSession } from "./protocol/session";
import { ignoreDoubleTaps } from "./ui/doubleTaps";
import { notify } from "./ui/Notices";

// Frames change state at once, but drawing waits for the screen: a slow tab skips to the latest.
options.debounceRendering = (draw) =>
  document.hidden ? setTimeout(draw) : requestAnimationFrame(draw);
// Effects would wait a frame more, and a key pressed on what is already drawn would be lost.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

startSession();
resumeDeliveries();
announceNews();
acceptDrops();
signOuts.subscribe((count) => count && notify("This browser is signed out, and now a new player."));
ignoreDoubleTaps();
render(<App />, document.body);
