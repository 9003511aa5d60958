import ReconnectingWebSocket from "partysocket/ws";
import type { Ping, Pong } from "../protocol";
import { clubAnswers } from "./outage";

const SIGNED_OUT = 4401;
/** Not found, and too much: trying again would not help. */
const FINAL_CODES = [4404, 4429];
/** The server pings every 5 s, so a line that is quiet for this long is dead. */
const SILENCE_MS = 8000;
/** About two seconds of audio. Speech that is later than that is no use to anyone. */
const MAX_UNSENT_BYTES = 64_000;

export type Link = { state: "connecting" | "open" | "lost" } | { state: "refused"; reason: string };

/**
 * A socket that answers pings, and opens again whenever it closes or falls silent. It counts as open
 * from its first message, because a server that is not ready accepts it only to close it.
 */
export class Socket<Request, News extends { type: string }> {
  private readonly socket: ReconnectingWebSocket;
  private watchdog?: number;
  private readonly listening = new AbortController();
  private admitted = false;

  constructor(
    path: string,
    onNews: (news: Exclude<News, Ping>) => void,
    onLink: (link: Link) => void,
  ) {
    const url = location.origin.replace(/^http/, "ws") + path;
    let unanswered = false;
    // After a run of failed handshakes a browser may hold new ones back, so they are not wasted.
    const whenWorthTrying = async () => {
      if (unanswered) await clubAnswers();
      unanswered = true;
      return url;
    };
    this.socket = new ReconnectingWebSocket(whenWorthTrying, [], {
      maxEnqueuedMessages: 0,
      // Not all the same, or everybody would come back in one instant.
      minReconnectionDelay: 100 + 150 * Math.random(),
      maxReconnectionDelay: 1000,
    });
    // A socket on the old network would take the whole silence to be found dead.
    const { signal } = this.listening;
    addEventListener("online", () => this.reconnect(), { signal });
    document.addEventListener(
      "visibilitychange",
      () => !document.hidden && this.socket.readyState !== WebSocket.OPEN && this.reconnect(),
      { signal },
    );
    this.socket.onopen = () => {
      unanswered = false;
      this.watch();
    };
    this.socket.onmessage = ({ data }) => {
      this.watch();
      if (!this.admitted) {
        this.admitted = true;
        onLink({ state: "open" });
      }
      const news = JSON.parse(data);
      if (news.type === "ping") this.send({ type: "pong" });
      else onNews(news);
    };
    this.socket.onclose = ({ code, reason }) => {
      clearTimeout(this.watchdog);
      if (signal.aborted) return;
      // Joining in another tab ends this session too, and the next try has the new cookie.
      const final = FINAL_CODES.includes(code) || (code === SIGNED_OUT && !this.admitted);
      this.admitted = false;
      if (final) this.close();
      onLink(final ? { state: "refused", reason } : { state: "lost" });
    };
  }

  /** Whether it was sent. Nothing is kept for later, when it might no longer be meant. */
  send(request: Request | Pong): boolean {
    if (!this.isOpen) return false;
    this.socket.send(JSON.stringify(request));
    return true;
  }

  sendAudio(frame: ArrayBuffer): boolean {
    if (!this.isOpen || this.socket.bufferedAmount > MAX_UNSENT_BYTES) return false;
    this.socket.send(frame);
    return true;
  }

  reconnect(): void {
    this.socket.reconnect();
  }

  close(): void {
    this.listening.abort();
    clearTimeout(this.watchdog);
    this.socket.close();
  }

  private get isOpen(): boolean {
    return this.admitted && this.socket.readyState === WebSocket.OPEN;
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    this.watchdog = window.setTimeout(() => this.reconnect(), SILENCE_MS);
  }
}
