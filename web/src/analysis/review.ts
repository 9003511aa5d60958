import type { Color } from "../protocol";

/** Less the moves that it takes. */
export const MATE = 100_000;
const DECIDED = 1000;

export interface Evaluation {
  /** For White, in hundredths of a pawn. */
  score: number;
  best?: string;
}

/** Each with the least that it costs, in points of winning chances. These and the formulas are lichess's. */
export const FAULTS = [
  { name: "blunder", plural: "blunders", sign: "??", nag: 4, costs: 15 },
  { name: "mistake", plural: "mistakes", sign: "?", nag: 2, costs: 10 },
  { name: "inaccuracy", plural: "inaccuracies", sign: "?!", nag: 6, costs: 5 },
] as const;

export interface Judged {
  ply: number;
  color: Color;
  cost: number;
  fault?: (typeof FAULTS)[number];
  best?: string;
}

/** From 0 to 100. */
export function chances({ score }: Evaluation, color: Color): number {
  const lead = Math.min(DECIDED, Math.max(-DECIDED, color === "white" ? score : -score));
  return 100 / (1 + Math.exp(-0.00368208 * lead));
}

export function judge(
  ply: number,
  color: Color,
  played: string,
  before: Evaluation,
  after: Evaluation,
): Judged {
  const cost =
    played === before.best ? 0 : Math.max(0, chances(before, color) - chances(after, color));
  return { ply, color, cost, fault: FAULTS.find(({ costs }) => cost >= costs), best: before.best };
}

/** Halfway between the plain and the harmonic mean, so that one blunder is not lost among easy moves. */
export function accuracy(moves: Judged[]): number {
  const each = moves.map(({ cost }) =>
    Math.min(100, Math.max(10, 103.1668 * Math.exp(-0.04354 * cost) - 3.1669)),
  );
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  return each.length
    ? Math.round((mean(each) + 1 / mean(each.map((value) => 1 / value))) / 2)
    : 100;
}

export const mateIn = ({ score }: Evaluation): number | undefined =>
  Math.abs(score) > MATE / 2 ? Math.sign(score) * (MATE - Math.abs(score)) : undefined;

export function describeScore(evaluation: Evaluation): string {
  const mate = mateIn(evaluation);
  if (mate !== undefined)
    return mate ? `${mate > 0 ? "White" : "Black"} mates in ${Math.abs(mate)}` : "Checkmate";
  return `${evaluation.score < 0 ? "−" : "+"}${(Math.abs(evaluation.score) / 100).toFixed(1)}`;
}

export function tally(moves: Judged[]): string {
  const counts = FAULTS.map(
    (fault) => [moves.filter((move) => move.fault === fault).length, fault] as const,
  );
  const named = counts
    .filter(([count]) => count > 0)
    .map(([count, { name, plural }]) => `${count} ${count > 1 ? plural : name}`);
  return named.join(", ") || "no mistakes";
}
