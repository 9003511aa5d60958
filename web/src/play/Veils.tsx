import { Eye } from "lucide-react";
import type { GameState } from "../protocol";
import { type Game, isPlaying, isShared, isTraining } from "./game";
import type { Session } from "./session";

const STEPS: Record<GameState["veil"], string> = {
  none: "All pieces",
  discs: "Identical discs",
  one_side: "One side hidden",
  empty: "Empty board",
  all: "No board",
};

/** The steps from a full board to none, for training. */
export function Veils({ game, session }: { game: Game; session: Session }) {
  if (!isTraining(game) || isShared(game)) return null;
  const { veil } = game.state;
  const { peeks } = game.state[game.you];
  return (
    <div className="veils">
      <label>
        Show
        <select
          value={veil}
          onChange={(event) =>
            session.send({ type: "veil", veil: event.target.value as typeof veil })
          }
        >
          {Object.entries(STEPS).map(([step, name]) => (
            <option key={step} value={step}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {veil !== "none" && (
        <button
          type="button"
          className="quiet"
          disabled={!isPlaying(game)}
          onClick={() => session.order("peek")}
        >
          <Eye /> Peek{peeks > 0 && ` (${peeks})`}
        </button>
      )}
    </div>
  );
}
