import { useEffect, useState } from "react";
import { useArena } from "../arena/line";
import { useTv } from "../lichess/useTv";
import type { Standings } from "../protocol";
import { isByEar } from "../voice/attention";
import { useResultHeld } from "../watch/resultHeld";
import type { Seen } from "../watch/seen";
import { useCommentary } from "../watch/useCommentary";
import { useWatched } from "../watch/useWatched";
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
  const arena = useArena(kind === "arena" ? key : undefined)?.standings;
  const elsewhere = useLeadingGame(arena);
  const tv = useTv(kind === "tv" ? key : undefined);
  const wall = useResultHeld(source, {
    title: table
      ? `Table ${table.number}`
      : kind === "tv"
        ? ["lichess TV", tv.note].filter(Boolean).join(" · ")
        : kind === "off"
          ? ""
          : (arena?.settings.name ?? "The next game to begin will be shown here"),
    seen: table?.seen ?? tv.seen ?? elsewhere,
    previous: tv.previous,
  });
  const next = table?.seen?.result && wall.seen === table.seen ? live[0] : table;
  useEffect(() => follow((number) => next?.number ?? number), [next?.number]);

  // Moves are read out only from a game that was asked for, and never over the player's own.
  useCommentary(
    wall.seen,
    isByEar() && state.wall !== undefined && !state.sessions[me(state)?.chair?.table ?? 0],
  );
  return wall;
}

/** It stays with a game to its end, even if the lead changes hands meanwhile. */
function useLeadingGame(arena: Standings | undefined): Seen | undefined {
  const [game, setGame] = useState<string | null>();
  const { seen, link } = useWatched(arena && game ? `/ws/watch/${game}` : undefined);
  const free = !arena || !game || Boolean(seen?.result) || link.state === "refused";
  const leading = arena?.leading;
  useEffect(() => void (free && setGame(leading)), [free, leading]);
  return seen;
}
