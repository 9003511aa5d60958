import { isPlaying, isYourTurn } from "./game";
import type { Session } from "./session";

/** What any board needs in order to have its pieces moved by hand. */
export interface Pointing {
  /** Null on the opponent's turn, when a move becomes a premove. */
  legal: string[] | null;
  premove: string | null;
  /** Changes when a piece that was moved must go back. */
  refusals: number;
  onMove: (uci: string) => void;
  onCancelPremove: () => void;
}

export function pointingOf(session: Session): Pointing | undefined {
  const { game, premove, refusals } = session.store.getState();
  if (game?.terms.mode !== "board" || !isPlaying(game)) return undefined;
  return {
    legal: isYourTurn(game) ? game.state.legal : null,
    premove: premove?.uci ?? null,
    refusals,
    onMove: (uci) => session.move(uci, !isYourTurn(game)),
    onCancelPremove: () => premove && session.order("cancel_premove"),
  };
}
