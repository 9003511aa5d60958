import { useStore } from "zustand";
import { me, type Visit } from "./visit";

/** The player's games at tables that they are not sitting at. */
export function Reminders({ visit }: { visit: Visit }) {
  const state = useStore(visit.store);
  return (
    <div className="reminders">
      {state.tables.map(({ number, seen }) => {
        const color = seen?.yours;
        if (!color || seen.result || me(state)?.chair?.table === number) return null;
        const due = seen.turn === color || !seen.clock_runs;
        return (
          <button
            key={number}
            type="button"
            className={due ? "primary" : ""}
            onClick={() => visit.sit({ table: number, color })}
          >
            {seen.clock_runs && due ? "Your move" : "Your game"} at table {number}
          </button>
        );
      })}
    </div>
  );
}
