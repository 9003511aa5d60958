import "@fontsource-variable/fraunces/wght.css";
import "@fontsource-variable/fraunces/wght-italic.css";
import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./styles/theme.css";
import "./styles/controls.css";
import "./lobby/lobby.css";
import "./archive/archive.css";
import "./standings/standings.css";
import "./play/board.css";
import "./play/table.css";
import "./play/scoresheet.css";
import "./voice/voice.css";
import "./arena/arena.css";
import "./watch/watch.css";
import "./lichess/lichess.css";
import "./styles/looks.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Broken, reloadWhenTheClubAnswers } from "./infra/Broken";

const root = createRoot(document.getElementById("app") as HTMLElement, {
  onUncaughtError(error) {
    reportError(error);
    root.render(<Broken />);
  },
});
root.render(<App />);
addEventListener("vite:preloadError", reloadWhenTheClubAnswers, { once: true });
// Without HTTPS there is none, and with a certificate that is not trusted it is refused. Neither stops play.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
