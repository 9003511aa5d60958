import { useEffect, useRef, useState } from "react";
import { say } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { commentary, type Seen } from "../watch/seen";
import { useResultHeld } from "../watch/useResultHeld";
import { me, type RoomState } from "./visit";

export interface Wall {
  title: string;
  seen?: Seen;
}

/** What the wall shows this viewer. Following the tables, it stays with a game to its end. */
export function useWall(state: RoomState): Wall {
  const source = state.wall ?? state.room?.wall ?? "off";
  const [followed, follow] = useState(0);
  const live = state.tables.filter(({ seen }) => seen && !seen.result);
  const current = state.tables[followed - 1];
  const [kind, key] = source.split(":");
  const table =
    kind === "table"
      ? state.tables[Number(key) - 1]
      : kind === "tables"
        ? current?.seen
          ? current
          : live[0]
        : undefined;
  const wall = useResultHeld<Wall>(source, {
    title: table
      ? `Table ${table.number}`
      : kind === "off"
        ? ""
        : "The next game to begin will be shown here",
    seen: table?.seen,
  });
  const next = table?.seen?.result && wall.seen === table.seen ? live[0] : table;
  useEffect(() => follow((number) => next?.number ?? number), [next?.number]);

  // Moves are read out only from a game that was asked for, and never over the player's own.
  const before = useRef<Seen>(undefined);
  const listening = state.wall !== undefined && !state.sessions[me(state)?.chair?.table ?? 0];
  const { seen } = wall;
  useEffect(() => {
    const news =
      seen && !seen.yours && listening && isByEar() ? commentary(seen, before.current) : [];
    before.current = listening ? seen : undefined;
    if (news.length > 0) say(...news);
  }, [seen, listening]);
  return wall;
}
