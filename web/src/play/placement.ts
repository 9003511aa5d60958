const NAMES: Record<string, string> = {
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
};

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const squareAt = (file: number, rank: number): string => `${"abcdefgh"[file]}${rank + 1}`;
export const fileOf = (square: string): number => square.charCodeAt(0) - "a".charCodeAt(0);
export const rankOf = (square: string): number => Number(square[1]) - 1;
export const colorOf = (letter: string) => (letter < "a" ? "white" : "black");
export const nameOf = (letter: string): string => NAMES[letter.toLowerCase()] ?? "piece";

/** Each occupied square, with its piece's FEN letter. Whatever a variant adds to FEN is passed over. */
export function piecesIn(placement: string): Map<string, string> {
  const ranks = (placement.split(/[ []/)[0] ?? "").split("/").slice(0, 8);
  return new Map(
    ranks.flatMap((text, fromTop) =>
      [
        ...text
          .replace(/~/g, "")
          .replace(/\d/g, (gap) => "-".repeat(Number(gap)))
          .slice(0, 8),
      ].flatMap((letter, file) =>
        letter.toLowerCase() in NAMES ? [[squareAt(file, 7 - fromTop), letter] as const] : [],
      ),
    ),
  );
}
