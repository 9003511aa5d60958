import { expect, it } from "vitest";
import type { GameState, PlayedMove, Snapshot, Update } from "../protocol";
import { advance, clockFace, type Game, timeLeft } from "./game";

const side = {
  ready: true,
  clock_ms: 60_000,
  strikes: 0,
  peeks: 0,
  berserk: false,
  away: false,
  forfeits_in_ms: null,
  rating: null,
  new_rating: null,
};
const state = { turn: "white", clock_runs: true, white: side, black: side } as GameState;
const moves = (...sans: string[]) => sans.map((san) => ({ san }) as PlayedMove);
const snapshot = { type: "snapshot", version: 4, moves: moves("e4", "e5"), state } as Snapshot;
const game = advance(null, snapshot, 1000) as Game;

function update(since: number, kept: number, ...sans: string[]): Update {
  return {
    type: "update",
    since,
    version: since + 1,
    kept,
    moves: moves(...sans),
    state,
    news: [],
  };
}

it("adds a move, and drops one that was taken back", () => {
  expect(advance(game, update(4, 2, "Nf3"), 0)?.moves).toEqual(moves("e4", "e5", "Nf3"));
  expect(advance(game, update(4, 1), 0)?.moves).toEqual(moves("e4"));
});

it("gives up on a gap or a repeat rather than show a wrong game", () => {
  expect(advance(game, update(5, 3, "Nc6"), 0)).toBeNull();
  expect(advance(game, update(3, 1, "e5"), 0)).toBeNull();
});

it("runs only the clock of the side to move, and not below zero", () => {
  expect(timeLeft(game, "white", 3500)).toBe(57_500);
  expect(timeLeft(game, "black", 3500)).toBe(60_000);
  expect(timeLeft(game, "white", 99_000)).toBe(0);
});

it.each([
  [600_000, "10:00"],
  [10_000, "0:10"],
  [9999, "0:09.9"],
  [3_725_000, "1:02:05"],
])("shows %i ms as %s", (ms, face) => expect(clockFace(ms)).toBe(face));
