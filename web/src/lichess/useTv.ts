import { useEffect, useState } from "react";
import { Socket } from "../infra/socket";
import type { Bygone, Protocol } from "../protocol";
import type { Seen } from "../watch/seen";

interface Picture {
  channel?: string;
  seen?: Seen;
  previous?: Bygone | null;
  note?: string;
  lost?: boolean;
}

/** A channel of lichess TV. */
export function useTv(channel: string | undefined): Picture {
  const [picture, setPicture] = useState<Picture>({});
  useEffect(() => {
    if (!channel) return;
    const socket = new Socket<never, Protocol["tv_news"]>(
      `/ws/tv/${encodeURIComponent(channel)}`,
      (news) => {
        if (news.type !== "televised") return;
        const { sight, age_ms, previous, note } = news;
        const seen = sight ? { ...sight, receivedAt: performance.now() - age_ms } : undefined;
        setPicture({ channel, seen, previous, note });
      },
      ({ state }) => setPicture({ channel, lost: state === "lost" }),
    );
    return () => {
      socket.close();
      setPicture({});
    };
  }, [channel]);
  return picture.channel === channel ? picture : {};
}
