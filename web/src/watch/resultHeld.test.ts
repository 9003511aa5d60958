import { expect, it } from "vitest";
import { type Held, hold } from "./resultHeld";
import type { Seen } from "./seen";

type Picture = Parameters<typeof hold>[1];

const on = (game: string, result: string | null = null) => ({ seen: { game, result } as Seen });
const after = (result: string | null) => ({ ...on("next"), previous: { game: "first", result } });

/** What is shown after each step, from a first game that is going on. */
function shown(...steps: [ms: number, wanted: Picture][]): string[] {
  let held: Held<Picture> = { showing: on("first") };
  return steps.map(([ms, wanted]) => {
    held = hold(held, wanted, ms);
    return [held.showing.seen?.game, held.showing.seen?.result].filter(Boolean).join(" ");
  });
}

it("keeps a result for three seconds from the end of its game", () => {
  const over = on("first", "1–0");
  expect(shown([0, over], [2000, over], [2999, on("next")], [3000, on("next")])).toEqual([
    "first 1–0",
    "first 1–0",
    "first 1–0",
    "next",
  ]);
});

it("leaves an unfinished game at once", () => {
  expect(shown([0, on("next")])).toEqual(["next"]);
});

it("says at once that a game is over, and then keeps a result that comes after the next game", () => {
  const late = after("0–1");
  expect(shown([0, after(null)], [5000, late], [7999, late], [8000, late])).toEqual([
    "first Game over",
    "first 0–1",
    "first 0–1",
    "next",
  ]);
});

it("gives up on a result after six seconds", () => {
  const none = after(null);
  expect(shown([0, none], [5999, none], [6000, none])).toEqual([
    "first Game over",
    "first Game over",
    "next",
  ]);
});
