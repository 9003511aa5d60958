import type { Preferences } from "../protocol";
import { FILES, RANKS } from "../protocol/alphabets";

const PLACE = /\b([a-h])([1-8])\b|(?<![\w'’])([a-h])(?= (?:takes|to|or) |-file)/g;
const PROMPTS =
  / (Your move|Say yes or no|Say first or second|Say it again|Say ready to begin)\.$| Yes or no\?$/;

/** Whole words for a synthesiser, which may read "4 c" as a temperature and "a" as the article. */
export function aloud(
  text: string,
  { files, verbosity }: Pick<Preferences, "files" | "verbosity">,
): string {
  const said =
    verbosity === "full"
      ? text
      : text
          .replace(PROMPTS, "")
          .replace(/\bpawn to /gi, "")
          .replace(/\b(knight|bishop|rook|queen|king) to /gi, "$1 ");
  const name = (file: string) => FILES[files][file.charCodeAt(0) - "a".charCodeAt(0)];
  return said.replace(PLACE, (_, file, rank, alone) =>
    file ? `${name(file)} ${RANKS[rank - 1]}` : `${name(alone)}`,
  );
}
