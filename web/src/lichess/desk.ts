import type { Report } from "../protocol";
import { type Challenge, isOver } from "./events";
import { shared } from "./shared";

export interface Followed {
  report: Report;
  /** When lichess gave it, by `Date.now()`. */
  at: number;
  /** The id of the club's copy, once there is one. */
  copy?: string;
  /** The club has yet to hear the latest. */
  unsaved: boolean;
  /** Its stream is down. */
  adrift?: boolean;
  chat: { id: number; name: string; text: string }[];
  /** From when a win can be claimed, if the opponent has gone. */
  claimAt?: number;
}

/** What lichess has said. Only the tab that holds the streams writes here. */
export const useDesk = shared("desk", {
  games: {} as Record<string, Followed>,
  challenges: [] as Challenge[],
  connected: false,
});

type Wish = Pick<Report, "mode" | "watchable"> & { untimed: boolean };

/** How the next game to begin is to be played. */
export const useWish = shared<{ wish: Wish | null }>("wish", {
  wish: null,
});

/** The report with its running clock brought up to date. */
export function reportNow({ report, at }: Followed, now = Date.now()): Report {
  const running = report.moves.length % 2 ? "black_ms" : "white_ms";
  const stands = isOver(report) || !report.clock || report.moves.length < 2;
  return stands
    ? report
    : { ...report, [running]: Math.max(0, report[running] - Math.max(0, now - at)) };
}
