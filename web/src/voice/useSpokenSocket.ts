import { useEffect, useRef, useState } from "react";
import { useOutage } from "../infra/outage";
import { type Link, Socket } from "../infra/socket";
import type { Ping, VoiceNews, VoiceRequest } from "../protocol";
import { Voice } from "./voice";

const VOICE_NEWS: Record<VoiceNews["type"], true> = {
  caption: true,
  errand: true,
  microphone: true,
  recogniser: true,
  refusal: true,
  tell: true,
};

/** A socket that has the microphone for as long as the page is there. `onNews` gets all but the voice's own. */
export function useSpokenSocket<Request, News extends { type: string }>(
  path: string,
  onNews: (news: Exclude<News, VoiceNews | Ping>) => void,
) {
  const [link, setLink] = useState<Link>({ state: "connecting" });
  const [line, setLine] = useState<{ voice: Voice; send: (request: Request) => boolean }>();
  const latest = useRef(onNews);
  latest.current = onNews;
  useOutage(link.state === "lost");
  useEffect(() => {
    const socket = new Socket<Request | VoiceRequest, News>(
      path,
      (news) =>
        news.type in VOICE_NEWS
          ? voice.receive(news as unknown as VoiceNews)
          : latest.current(news as Exclude<News, VoiceNews | Ping>),
      (now) => {
        setLink(now);
        voice.connected(now.state === "open");
      },
    );
    const voice = new Voice(socket);
    voice.wantMicrophone(true);
    setLine({ voice, send: (request) => socket.send(request) });
    return () => {
      voice.close();
      socket.close();
    };
  }, [path]);
  return { link, line };
}
