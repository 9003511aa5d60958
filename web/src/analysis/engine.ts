import type { Position } from "chessops";
import { makeFen } from "chessops/fen";
import script from "stockfish/bin/stockfish-19-lite-single.js?url";
import binary from "stockfish/bin/stockfish-19-lite-single.wasm?url";
import { type Evaluation, MATE } from "./review";

const SEARCH = "go depth 14 movetime 500";

/** Stockfish in a worker of this page. It takes one position at a time, in the order asked. */
export class Engine {
  private readonly worker = new Worker(`${script}#${encodeURIComponent(binary)}`);
  private readonly broken = new Promise<never>((_, reject) => {
    this.worker.onerror = () =>
      reject(new Error("The engine could not be loaded. Check your connection and try again."));
  });
  private turn: Promise<unknown> = this.ask(["uci"], "uciok");

  evaluate(position: Position): Promise<Evaluation> {
    const sign = position.turn === "white" ? 1 : -1;
    if (position.isEnd())
      return Promise.resolve({ score: position.isCheckmate() ? -sign * MATE : 0 });
    const answered = this.turn.then(() =>
      this.ask([`position fen ${makeFen(position.toSetup())}`, SEARCH], "bestmove"),
    );
    this.turn = answered;
    return answered.then((lines) => {
      const [, unit, amount] =
        lines.map((line) => / score (cp|mate) (-?\d+)/.exec(line)).findLast(Boolean) ?? [];
      const score =
        unit === "mate" ? Math.sign(Number(amount)) * MATE - Number(amount) : Number(amount ?? 0);
      return { score: sign * score, best: lines.at(-1)?.split(" ")[1] };
    });
  }

  close(): void {
    this.worker.terminate();
  }

  private ask(commands: string[], until: string): Promise<string[]> {
    const answer = new Promise<string[]>((resolve) => {
      const lines: string[] = [];
      this.worker.onmessage = ({ data }: MessageEvent<string>) => {
        lines.push(data);
        if (data.startsWith(until)) resolve(lines);
      };
    });
    for (const command of commands) this.worker.postMessage(command);
    return Promise.race([answer, this.broken]);
  }
}
