import { expect, it } from "vitest";
import { accuracy, chances, describeScore, judge, MATE, tally } from "./review";

const fault = (before: number, after: number) =>
  judge(0, "black", "a7a6", { score: -before, best: "e7e5" }, { score: -after });

it("judges by winning chances, so that a piece thrown away in a won game is no blunder", () => {
  expect(chances({ score: 0 }, "white")).toBe(50);
  expect([0, -50, -60, -120, -180].map((after) => fault(0, after).fault?.name)).toEqual([
    undefined,
    undefined,
    "inaccuracy",
    "mistake",
    "blunder",
  ]);
  expect(fault(1500, 1200).cost).toBe(0);
  expect(fault(MATE - 2, 0).fault?.name).toBe("blunder");
});

it("never faults the engine's own move", () => {
  expect(judge(0, "white", "e2e4", { score: 300, best: "e2e4" }, { score: 0 }).cost).toBe(0);
});

it("sums a game up", () => {
  const moves = [fault(0, 0), fault(0, 0), fault(0, -900), fault(0, -70), fault(0, -70)];
  expect(tally(moves)).toBe("1 blunder, 2 inaccuracies");
  expect([accuracy(moves.slice(0, 2)), accuracy(moves)]).toEqual([100, 54]);
  expect([-40, 3 - MATE, MATE].map((score) => describeScore({ score }))).toEqual([
    "−0.4",
    "Black mates in 3",
    "Checkmate",
  ]);
});
