import { describeChoice } from "../lobby/terms";
import type { ArenaSettings, Standing } from "../protocol";
import type { Followed } from "./line";

const SPOKEN_PLACES = 3;
export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const count = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? "" : "s"}`;

export const describeArena = (settings: ArenaSettings): string =>
  `${describeChoice({ ...settings, color: "random", strikes: true, watchable: false, hints: false })} · ${count(Math.ceil(settings.length_s / 60), "minute")}`;

const place = ({ rank, points }: Standing, of: number) =>
  `You are number ${rank} of ${of}, with ${count(points, "point")}.`;

export const yourPlace = ({ standings, yours }: Followed): string[] =>
  standings && yours?.standing ? [place(yours.standing, standings.entrants)] : [];

export function sayStandings(followed: Followed): string[] {
  const { standings } = followed;
  if (!standings) return [];
  const minutes = count(
    Math.ceil((standings.left_ms - performance.now() + standings.receivedAt) / 60_000),
    "minute",
  );
  if (standings.stage === "waiting")
    return [`The arena begins in ${minutes}, with ${count(standings.entrants, "player")} so far.`];
  const leaders = standings.top
    .slice(0, SPOKEN_PLACES)
    .map(({ rank, name, points }) => `${rank}. ${name}, ${count(points, "point")}.`);
  const [opening, closing] =
    standings.stage === "finished" ? [["The arena is over."], []] : [[], [`${minutes} left.`]];
  return [
    [...opening, ...leaders].join(" "),
    [...yourPlace(followed), ...closing].join(" "),
  ].filter(Boolean);
}
