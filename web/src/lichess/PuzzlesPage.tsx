import { useEffect, useRef, useState } from "react";
import { MoveWanted, nameOfMove } from "../handsfree/MoveWanted";
import { useAction, useFetched } from "../infra/api";
import { Switch } from "../infra/Choices";
import { Loading, Problem } from "../infra/Notice";
import { choose } from "../lobby/GameChooser";
import { Board } from "../play/Board";
import { completed, fenOf, pointingIn } from "../play/positions";
import type { LichessLink } from "../protocol";
import { useSettings } from "../settings/settings";
import { play } from "../sound/cues";
import { say, sayAfterwards } from "../voice/announcer";
import { refuse, useErrands } from "../voice/errands";
import { call } from "./calls";
import { useKey } from "./key";
import { isRight, type Puzzle, startOf, stepAfter } from "./puzzles";

interface Props {
  puzzle: Puzzle;
  blind: boolean;
  onResult: (win: boolean) => void;
  onDone: () => void;
}

function Solving({ puzzle, blind, onResult, onDone }: Props) {
  const [{ step, ply }, setProgress] = useState(() => ({ step: startOf(puzzle), ply: 0 }));
  const [refusals, setRefusals] = useState(0);
  const { position, last } = step;
  const { solution } = puzzle.puzzle;
  const [wanted = "", reply] = solution.slice(ply);
  const fen = fenOf(position);
  const side = position.turn === "white" ? "White" : "Black";

  function finish(words: string): void {
    say(words);
    onDone();
  }
  function attempt(pointed: string): void {
    const uci = completed(position, pointed);
    const next = stepAfter(step, uci);
    if (!isRight(position, uci, wanted)) {
      setRefusals(refusals + 1);
      onResult(false);
      refuse("That is not it. Try again, or say skip.");
    } else if (reply && !next.position.isCheckmate())
      setProgress({ step: stepAfter(next, reply), ply: ply + 2 });
    else {
      play("end");
      onResult(true);
      finish("Solved.");
    }
  }
  async function skip(): Promise<void> {
    onResult(false);
    finish(`The move was ${await nameOfMove(fen, wanted)}.`);
  }
  useErrands({ skip }, 2);
  useEffect(() => {
    const tell = (name: string) => {
      const words = `${ply > 0 ? "Right. " : ""}After ${name}, ${side} is to move.`;
      sayAfterwards(words + (blind && ply === 0 ? " Ask for the position." : ""));
    };
    if (last) nameOfMove(last.fen, last.uci).then(tell, () => tell(last.uci));
  }, [ply]);

  return (
    <>
      <h2>{side} to move</h2>
      {!blind && (
        <Board
          placement={fen}
          orientation={position.turn}
          turn={position.turn}
          lastMove={last && { uci: last.uci, san: "" }}
          pointing={pointingIn(position, refusals, attempt)}
        />
      )}
      <MoveWanted fen={fen} onChosen={attempt} />
      <div className="buttons">
        <button type="button" onClick={skip}>
          Skip
        </button>
      </div>
    </>
  );
}

export default function PuzzlesPage() {
  const { data: link } = useFetched<LichessLink>("/lichess/link");
  const linked = useKey(({ key }) => key !== null);
  const blind = useSettings(({ game }) => game.mode === "blindfold");
  const [puzzle, setPuzzle] = useState<Puzzle>();
  const [rating, setRating] = useState<number>();
  const marked = useRef<Puzzle>(undefined);
  const { error, run } = useAction();

  function next(): void {
    setPuzzle(undefined);
    if (link)
      run(() =>
        call<Puzzle>("/puzzle/next", linked ? {} : { as: { url: link.url } }).then(setPuzzle),
      );
  }
  /** The first result counts. */
  function mark(win: boolean): void {
    if (!linked || marked.current === puzzle) return;
    marked.current = puzzle;
    const json = { solutions: [{ id: puzzle?.puzzle.id, win, rated: true }] };
    call<{ glicko?: { rating: number } }>("/puzzle/batch/mix?nb=0", { json }).then(
      ({ glicko }) => setRating(glicko?.rating),
      ({ message }: Error) => sayAfterwards(`The result was not recorded. ${message}`),
    );
  }
  useEffect(next, [link]);
  useEffect(() => void (error && refuse(error)), [error]);
  useErrands({ puzzles: ({ mode }) => (mode ? choose({ mode }) : next()) });

  return (
    <main className="page slim puzzle">
      <title>Puzzles · Parlor</title>
      <section className="card">
        <h1 className="terms">lichess puzzle{puzzle && ` · rated ${puzzle.puzzle.rating}`}</h1>
        <Problem>{error}</Problem>
        {puzzle && <Solving puzzle={puzzle} blind={blind} onResult={mark} onDone={next} />}
        {!puzzle && !error && <Loading what="Fetching a puzzle" />}
        {error && (
          <button type="button" className="primary" onClick={next}>
            Try again
          </button>
        )}
        <Switch on={blind} onChange={(on) => choose({ mode: on ? "blindfold" : "easy" })}>
          Blindfold
        </Switch>
        <p className="hint">
          {!linked
            ? "Link a lichess account to have your results count."
            : rating
              ? `Your puzzle rating is ${Math.round(rating)}.`
              : "Your results go to lichess."}
        </p>
      </section>
    </main>
  );
}
