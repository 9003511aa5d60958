import type { Progress } from "../protocol";

export const DRILLS: Record<Progress["drill"], { name: string; summary: string }> = {
  colours: { name: "Square colours", summary: "Is f6 light or dark?" },
  routes: { name: "Knight routes", summary: "Name the squares of a shortest way." },
  follow: { name: "Follow a game", summary: "Hear some moves, then say where things stand." },
  mate_in_one: { name: "Mate in one", summary: "Hear a position, and find the mate." },
  mate_in_two: { name: "Mate in two", summary: "The same, one move deeper." },
};

export const describeProgress = ({ tries, right, streak, best }: Progress): string =>
  tries ? `${right} of ${tries} right · ${streak} in a row · best ${best}` : "Not tried yet";
