import { useEffect } from "react";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { useAccount } from "../accounts/me";
import { type Link, Socket } from "../infra/socket";
import type { ArenaNews, ArenaRequest, Enter, Standings, Yours } from "../protocol";
import { refuse } from "../voice/errands";

export interface Followed {
  link: Link;
  standings?: Standings & { receivedAt: number };
  yours?: Yours;
}

const useFollowed = create<Record<string, Followed | undefined>>(() => ({}));
const lines = new Map<string, { socket: Socket<ArenaRequest, ArenaNews>; users: number }>();
/** By arena, what the player asked for while there was no connection. */
const unsent = new Map<string, Enter["state"]>();

/** The arena that this tab is in, on whatever page it is, and through a reload. */
export const useEntry = create<{ arena?: string; playing?: boolean }>()(
  persist(() => ({}), { name: "parlor.arena", storage: createJSONStorage(() => sessionStorage) }),
);

function send(arena: string, state: Enter["state"]): void {
  if (lines.get(arena)?.socket.send({ type: "enter", state })) unsent.delete(arena);
  else unsent.set(arena, state);
}

export function enter(arena: string, state: Enter["state"]): void {
  const { arena: before } = useEntry.getState();
  if (before && before !== arena) send(before, "paused");
  useEntry.setState({
    arena: state === "withdrawn" ? undefined : arena,
    playing: state === "playing",
  });
  send(arena, state);
}

function connect(arena: string): Socket<ArenaRequest, ArenaNews> {
  const set = (changes: Partial<Followed>) =>
    useFollowed.setState((all) => ({
      [arena]: { link: { state: "connecting" }, ...all[arena], ...changes },
    }));
  return new Socket<ArenaRequest, ArenaNews>(
    `/ws/arenas/${encodeURIComponent(arena)}`,
    (news) => {
      if (news.type === "standings")
        return set({ standings: { ...news, receivedAt: performance.now() } });
      const wasPlaying = useFollowed.getState()[arena]?.yours?.state === "playing";
      const stopped = news.type === "refusal" || (wasPlaying && news.state !== "playing");
      if (stopped && useEntry.getState().arena === arena) useEntry.setState({ playing: false });
      if (news.type === "yours") set({ yours: news });
      else refuse(news.reason);
    },
    (link) => {
      // The page keeps the player's place on show until a new socket says what it is.
      if (link.state === "lost") return set({ link });
      set({ link, yours: undefined });
      const entry = useEntry.getState();
      const state = entry.arena === arena && entry.playing ? "playing" : unsent.get(arena);
      if (state) send(arena, state);
    },
  );
}

/** One socket for each arena, however many parts of the page follow it. */
export function useArena(arena: string | undefined): Followed | undefined {
  // A socket is whoever its cookie was when it opened.
  const who = useAccount()?.name;
  useEffect(() => {
    if (!arena) return;
    const line = lines.get(arena) ?? { socket: connect(arena), users: 0 };
    lines.set(arena, line);
    line.users++;
    return () => {
      if (--line.users > 0) return;
      line.socket.close();
      lines.delete(arena);
      useFollowed.setState({ [arena]: undefined });
    };
  }, [arena, who]);
  return useFollowed((all) => (arena ? all[arena] : undefined));
}
