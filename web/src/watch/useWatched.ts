import { useEffect, useRef, useState } from "react";
import { type Link, Socket } from "../infra/socket";
import type { Comment, WatchNews, WatchRequest } from "../protocol";
import { refuse } from "../voice/errands";
import { type Seen, seenNow } from "./seen";

const COMMENTS_KEPT = 100;

interface Watched {
  link: Link;
  seen?: Seen;
  moves: string[];
  viewers: number;
  comments: (Comment & { id: number })[];
}

const NOTHING: Watched = { link: { state: "connecting" }, moves: [], viewers: 0, comments: [] };

/** A game as it goes on, from the socket at `path`. */
export function useWatched(path: string | undefined) {
  const [watched, setWatched] = useState(NOTHING);
  const socket = useRef<Socket<WatchRequest, WatchNews>>(undefined);
  useEffect(() => {
    setWatched(NOTHING);
    if (!path) return;
    let id = 0;
    const set = (changes: Partial<Watched>) => setWatched((before) => ({ ...before, ...changes }));
    const opened = new Socket<WatchRequest, WatchNews>(
      path,
      (news) => {
        if (news.type === "watched") set({ seen: seenNow(news.sight), moves: news.moves });
        else if (news.type === "audience") set({ viewers: news.viewers });
        else if (news.type === "refusal") refuse(news.reason);
        else {
          const comment = { ...news, id: id++ };
          setWatched((before) => ({
            ...before,
            comments: [...before.comments.slice(1 - COMMENTS_KEPT), comment],
          }));
        }
      },
      // Each new socket is sent the comments again.
      (link) => set(link.state === "open" ? { link, comments: [] } : { link }),
    );
    socket.current = opened;
    return () => opened.close();
  }, [path]);
  return {
    ...watched,
    comment: (text: string) => socket.current?.send({ type: "chat", text }) ?? false,
  };
}
