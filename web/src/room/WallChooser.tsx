import { useStore } from "zustand";
import { useFetched } from "../infra/api";
import type { Channel, ListedArena } from "../protocol";
import type { Visit } from "./visit";

export function WallChooser({ visit }: { visit: Visit }) {
  const { room, tables, wall } = useStore(visit.store);
  const { data: arenas } = useFetched<ListedArena[]>("/arenas");
  const { data: channels } = useFetched<Channel[]>("/tv");
  return (
    <div className="form">
      <label className="field">
        The wall shows you
        <select
          value={wall ?? ""}
          onChange={(event) => visit.store.setState({ wall: event.target.value || undefined })}
        >
          <option value="">What the admin suggests</option>
          <option value="tables">Whichever table is playing</option>
          {tables.map(({ number, seen }) => (
            <option key={number} value={`table:${number}`}>
              Table {number}
              {seen && `: ${seen.white.name} – ${seen.black.name}`}
            </option>
          ))}
          {arenas?.map(
            ({ id, settings, stage }) =>
              stage !== "finished" && (
                <option key={id} value={`arena:${id}`}>
                  The leading game of {settings.name}
                </option>
              ),
          )}
          <optgroup label="lichess TV">
            {channels?.map(({ key, name }) => (
              <option key={key} value={`tv:${key}`}>
                {name}
              </option>
            ))}
          </optgroup>
          <option value="off">Nothing</option>
        </select>
      </label>
      {room?.may_moderate && (
        <button
          type="button"
          disabled={!wall || wall === room.wall}
          onClick={() => wall && visit.send({ type: "suggest", wall })}
        >
          {wall && wall === room.wall ? "Suggested to everybody" : "Suggest this to everybody"}
        </button>
      )}
    </div>
  );
}
