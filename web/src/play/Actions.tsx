import { Flag, Handshake, Lightbulb, ListOrdered, Undo2, X, Zap } from "lucide-react";
import type { Command } from "../protocol";
import { type Game, isShared, isTraining, isYourTurn } from "./game";
import type { Session } from "./session";

export function Actions({ game, session }: { game: Game; session: Session }) {
  const { may, offered } = game.state;
  const button = (command: Command, Icon: typeof Flag, label: string, allowed: boolean) => (
    <button
      type="button"
      className="quiet"
      disabled={!allowed}
      onClick={() => session.order(command)}
    >
      <Icon />
      {label}
    </button>
  );
  return (
    <div className="actions">
      {game.state.veil === "all" &&
        button("repeat_moves", ListOrdered, "Repeat moves", game.moves.length > 0)}
      {may.includes("berserk") && button("berserk", Zap, "Berserk", true)}
      {may.includes("hint") && button("hint", Lightbulb, "Hint", isYourTurn(game))}
      {isTraining(game) &&
        button(
          "takeback",
          Undo2,
          offered.includes("takeback") ? "Asked" : "Take back",
          may.includes("takeback") || (isShared(game) && game.moves.length > 0),
        )}
      {button(
        "offer_draw",
        Handshake,
        offered.includes("draw") ? "Offered" : "Draw",
        may.includes("draw"),
      )}
      {may.includes("abort")
        ? button("abort", X, "Abort", true)
        : button("resign", Flag, "Resign", true)}
    </div>
  );
}
