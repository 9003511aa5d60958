import { parseSquare } from "chessops";
import { describe, expect, it, vi } from "vitest";
import { after, fenOf } from "../play/positions";
import {
  type Challenge,
  clockOf,
  type GameFull,
  type GameState,
  type Happening,
  isPlayable,
  reportOf,
} from "./events";
import { linesOf } from "./ndjson";
import { isRight, type Puzzle, startOf } from "./puzzles";
import { whyNot } from "./speeds";

async function read<Line>(text: string, size = 7): Promise<Line[]> {
  const bytes = new TextEncoder().encode(text);
  const body = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += size)
        controller.enqueue(bytes.slice(at, at + size));
      controller.close();
    },
  });
  const lines: Line[] = [];
  for await (const line of linesOf<Line>(body)) lines.push(line);
  return lines;
}

it.each([1, 2, 5, 100])("reads lines that come %i bytes at a time", async (size) => {
  expect(await read('\n{"a":"♞é"}\r\n\n\n{"b":2}', size)).toEqual([{ a: "♞é" }, { b: 2 }]);
});

it.each([
  [120, 1, false, false],
  [120, 2, false, true],
  [300, 4, false, true],
  [300, 5, true, true],
  [480, 0, true, true],
  [600, 90, true, false],
  [510, 0, true, false],
])("knows whether %i+%i can be sought, and challenged", (base_s, increment_s, ...allowed) => {
  const choice = { clock: { base_s, increment_s }, rated: true };
  expect([!whyNot("seek", choice), !whyNot("challenge", choice)]).toEqual(allowed);
});

it("allows no clock only in an unrated challenge", () => {
  expect(whyNot("challenge", { clock: null, rated: false })).toBeUndefined();
  expect(whyNot("challenge", { clock: null, rated: true })).toMatch("needs a clock");
  expect(whyNot("seek", { clock: null, rated: false })).toMatch("needs a clock");
});

it("leaves games and challenges with days for a move", () => {
  const slow = { variant: { key: "standard" }, speed: "correspondence" };
  expect(isPlayable({ ...slow, gameId: "", secondsLeft: 86_400 })).toBe(false);
  expect(isPlayable({ ...slow, timeControl: { type: "correspondence" } } as Challenge)).toBe(false);
});

const files = import.meta.glob<string>("../../../../shared/reference/lichess-samples/*json", {
  query: "?raw",
  import: "default",
  eager: true,
});
const sample = (name: string) =>
  Object.entries(files).find(([path]) => path.endsWith(`/${name}`))?.[1] ?? "";

describe.skipIf(!sample("ok.json"))(
  "lichess's own samples, if they are beside this checkout in ../shared",
  () => {
    it.each(Object.keys(files))("takes %s as lichess's answer to a call", async (path) => {
      const text = files[path] ?? "";
      const refused = path.endsWith("error.json");
      vi.stubGlobal("window", globalThis);
      vi.stubGlobal("addEventListener", () => {});
      vi.stubGlobal("fetch", async () => new Response(text, { status: refused ? 400 : 200 }));
      const { callNow, stream } = await import("./calls");
      const as = { url: "http://127.0.0.1:9" };
      if (refused)
        await expect(callNow("/any", { as })).rejects.toThrow("lichess refused: invalid_grant");
      else if (path.endsWith(".json"))
        expect(await callNow("/any", { as })).toEqual(JSON.parse(text));
      else {
        let lines = 0;
        for await (const _ of stream("/any", { as })) lines++;
        expect(lines).toBe(text.trim().split("\n").length);
      }
    });

    it("gives a game's reports", async () => {
      const [full, state] = (await read(sample("board-stream.ndjson"))) as [GameFull, GameState];
      expect(reportOf(full, full.state, "Mary")).toMatchObject({
        color: "black",
        opponent: "Bobby (1751)",
        clock: { base_s: 900, increment_s: 0 },
        moves: ["d2d3"],
      });
      expect(reportOf(full, state, "Bobby")).toMatchObject({
        color: "white",
        white_ms: 7598040,
        draw: null,
      });
    });

    it("takes a blitz game, and a challenge and a game with no clock", async () => {
      const [challenge, , , blitz, , untimed] = await read<Happening>(
        sample("event-stream.ndjson"),
      );
      expect(
        [challenge, blitz, untimed].map(
          (line) => line && isPlayable("game" in line ? line.game : line.challenge),
        ),
      ).toEqual([true, true, true]);
      for (const name of ["challenge-create.json", "challenge-open.json"])
        expect(clockOf(JSON.parse(sample(name)) as Challenge)).toBeNull();
      expect(await read(sample("following.ndjson"))).toMatchObject([{ id: "lola" }]);
    });

    it.each(["puzzle-next.json", "puzzle-daily.json", "puzzle-batch-solve.json"])(
      "plays %s through",
      (name) => {
        const answer = JSON.parse(sample(name));
        const puzzle: Puzzle = answer.puzzles?.[0] ?? answer;
        let { position } = startOf(puzzle);
        for (const uci of puzzle.puzzle.solution) {
          expect(position.board.getColor(parseSquare(uci.slice(0, 2)) ?? -1), fenOf(position)).toBe(
            position.turn,
          );
          position = after(position, uci);
        }
      },
    );
  },
);

it("takes castling in either spelling as a puzzle's answer, and nothing else", () => {
  const { position } = startOf({
    game: { pgn: "e4 e5 Nf3 Nf6 Bc4 Bc5" },
    puzzle: { id: "", rating: 0, solution: [] },
  });
  expect(["e1g1", "e1h1", "e1f1"].map((uci) => isRight(position, uci, "e1h1"))).toEqual([
    true,
    true,
    false,
  ]);
});
