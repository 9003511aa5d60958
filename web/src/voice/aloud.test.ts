import { expect, it } from "vitest";
import { aloud } from "./aloud";

it.each([
  ["Pawn to a4.", "plain", "full", "Pawn to A four."],
  ["Knight b takes d2, check.", "plain", "full", "Knight B takes D two, check."],
  ["1. pawn to e4; pawn to c5.", "plain", "full", "1. pawn to E four; pawn to C five."],
  ["e takes d6. Offer a draw?", "nato", "full", "Echo takes Delta six. Offer a draw?"],
  ["Nothing is on the b-file.", "fide", "full", "Nothing is on the Bella-file."],
  ["White played pawn to e4. Your move.", "fide", "brief", "White played Eva four."],
  ["Rook to d1? Say yes or no.", "plain", "brief", "Rook D one?"],
] as const)("says %s with %s files, %s", (text, files, verbosity, said) => {
  expect(aloud(text, { files, verbosity })).toBe(said);
});
