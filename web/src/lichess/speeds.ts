import type { GameChoice } from "../protocol";

export type Way = "seek" | "challenge";

/** Why lichess would not take this game from a program such as ours, if it would not. */
export function whyNot(
  way: Way,
  { clock, rated }: Pick<GameChoice, "clock" | "rated">,
): string | undefined {
  if (!clock && way === "seek") return "A seek on lichess needs a clock.";
  if (!clock) return rated ? "A rated game on lichess needs a clock." : undefined;
  const { base_s, increment_s } = clock;
  const expected = base_s + 40 * increment_s;
  if (expected >= 21_600) return "lichess counts that as correspondence, which is not played here.";
  if (way === "seek")
    return expected < 480
      ? "From outside its own site, lichess takes seeks only for rapid and slower: 8+0, 5+5 or more."
      : undefined;
  if (expected < 180)
    return "From outside its own site, lichess allows no bullet: choose 3+0 or more.";
  if (increment_s > 60) return "A lichess challenge can add at most 60 seconds a move.";
  const whole = base_s % 60 === 0 || [15, 30, 45, 90].includes(base_s);
  return whole ? undefined : "A lichess challenge needs whole minutes.";
}
