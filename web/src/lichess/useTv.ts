import { useEffect, useState } from "react";
import { Socket } from "../infra/socket";
import type { Protocol, Televised } from "../protocol";
import type { Seen } from "../watch/seen";

const RESULT_MS = 3000;
/** A result that is slower than this is not waited for. */
const LONGEST_HOLD_MS = 6000;

interface Picture {
  seen?: Seen;
  note: string;
}

/** A channel of lichess TV. When it moves on, the finished game stays for a moment with its result. */
export function useTv(channel: string | undefined): Picture {
  const [picture, setPicture] = useState<Picture>({ note: "" });
  const [held, setHeld] = useState<Seen>();

  useEffect(() => {
    setPicture({ note: "" });
    setHeld(undefined);
    if (!channel) return;
    let live: Seen | undefined;
    let ended: Seen | undefined;
    let timer: number | undefined;
    const hold = (seen: Seen | undefined, ms = 0) => {
      ended = seen;
      setHeld(seen);
      clearTimeout(timer);
      if (seen) timer = window.setTimeout(() => hold(undefined), ms);
    };
    const receive = ({ sight, age_ms, previous, note }: Televised) => {
      if (live && live.game === previous?.game && sight?.game !== live.game)
        hold({ ...live, clock_runs: false }, LONGEST_HOLD_MS);
      if (ended && !ended.result && ended.game === previous?.game && previous.result)
        hold({ ...ended, result: previous.result }, RESULT_MS);
      live = sight ? { ...sight, receivedAt: performance.now() - age_ms } : undefined;
      setPicture({ seen: live, note });
    };
    const socket = new Socket<never, Protocol["tv_news"]>(
      `/ws/tv/${encodeURIComponent(channel)}`,
      (news) => news.type === "televised" && receive(news),
      ({ state }) => state === "lost" && setPicture({ note: "Connection lost. Reconnecting…" }),
    );
    return () => {
      clearTimeout(timer);
      socket.close();
    };
  }, [channel]);

  return { ...picture, seen: held ?? picture.seen };
}
