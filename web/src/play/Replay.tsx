import {
  ChartSpline,
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Download,
  Trash2,
} from "lucide-react";
import { type ComponentProps, lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { useLocation } from "wouter";
import { useExpectation } from "../handsfree/concierge";
import { api, useAction } from "../infra/api";
import { Switch } from "../infra/Choices";
import { Loading, Problem } from "../infra/Notice";
import { type Color, other, type PlayedMove } from "../protocol";
import { say } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { useErrands } from "../voice/errands";
import { Board } from "./Board";
import { MoveList } from "./MoveList";

const Analysis = lazy(() => import("../analysis/Analysis"));

/** What an analysis lays over the position that is shown. */
export type Overlay = Partial<ComponentProps<typeof Board>>;

interface Props {
  id: string;
  /** The first position, as FEN. */
  start: string;
  moves: PlayedMove[];
  orientation: Color;
  score: string;
  summary: string;
  /** A player's bar, given their clock at the move shown, if they have moved by then. */
  bar: (color: Color, clock: number | null | undefined, atEnd: boolean) => ReactNode;
  children?: ReactNode;
}

export function Replay({ id, start, moves, orientation, score, summary, bar, children }: Props) {
  const last = moves.length;
  const [shown, showQuietly] = useState(last);
  const [withWords, setWithWords] = useState(false);
  const [analysis, setAnalysis] = useState<"summary" | "retry">();
  const [overlay, setOverlay] = useState<Overlay>();
  const [signs, setSigns] = useState<(string | undefined)[]>();
  const [, navigate] = useLocation();
  const { error, run } = useAction();
  const steps = [
    ["Home", "First position", ChevronFirst, 0],
    ["ArrowLeft", "Previous move", ChevronLeft, Math.max(0, shown - 1)],
    ["ArrowRight", "Next move", ChevronRight, Math.min(last, shown + 1)],
    ["End", "Last position", ChevronLast, last],
  ] as const;

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = steps.find(([key]) => key === event.key);
      if (
        !step ||
        event.altKey ||
        (event.target as HTMLElement).closest(
          "dialog, input:not([type=checkbox]), select, .squares",
        )
      )
        return;
      event.preventDefault();
      setShown(step[3]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const [, side, , , , number = "1"] = start.split(" ");
  const firstPly = 2 * (Math.max(1, Number(number)) - 1) + (side === "b" ? 1 : 0);
  const mover = (ply: number): Color => ((firstPly + ply) % 2 ? "black" : "white");
  function setShown(plies: number): void {
    const move = moves[plies - 1];
    showQuietly(plies);
    if (!isByEar()) return;
    const played =
      move && `${((firstPly + plies - 1) >> 1) + 1}. ${mover(plies - 1)}: ${move.name}.`;
    say(`${played ?? "The first position."}${plies === last ? ` ${summary}` : ""}`);
  }
  function analyse(forWhat: typeof analysis): void {
    setAnalysis(forWhat);
    if (isByEar()) say("Analysing.");
  }
  useExpectation({ topics: ["replay_topic"] });
  useErrands({
    analyse: () => analyse("summary"),
    retry: () => analyse("retry"),
    to_start: () => setShown(0),
    backward: () => setShown(steps[1][3]),
    forward: () => setShown(steps[2][3]),
    to_end: () => setShown(last),
    to_move: ({ number }) =>
      setShown(Math.min(last, Math.max(0, 2 * (number ?? 0) - 1 - firstPly))),
  });
  const barOf = (color: Color) =>
    bar(
      color,
      moves.findLast((_, ply) => ply < shown && mover(ply) === color)?.clock_ms,
      shown === last,
    );
  const move = moves[shown - 1];
  const remove = () =>
    confirm("Delete this game from your archive? That cannot be undone.") &&
    run(() => api(`/games/${id}`, "DELETE").then(() => navigate("/archive", { replace: true })));
  return (
    <>
      {barOf(other(orientation))}
      <Board
        placement={move?.placement ?? start}
        orientation={orientation}
        turn={mover(shown)}
        lastMove={move}
        {...overlay}
      />
      {barOf(orientation)}
      <div className="card scoresheet">
        <header className="result">
          <h1>{score}</h1>
          <p>{summary}</p>
        </header>
        <MoveList
          moves={moves}
          signs={signs}
          firstPly={firstPly}
          shown={shown}
          onShow={setShown}
          withWords={withWords}
        />
        <div className="actions">
          {steps.map(([key, label, Icon, plies]) => (
            <button
              key={key}
              type="button"
              className="quiet"
              aria-label={label}
              disabled={plies === shown}
              onClick={() => setShown(plies)}
            >
              <Icon />
            </button>
          ))}
        </div>
        {analysis && (
          <Suspense fallback={<Loading what="Fetching the engine" />}>
            <Analysis
              id={id}
              start={start}
              moves={moves}
              you={orientation}
              shown={shown}
              toRetry={analysis === "retry"}
              onShow={showQuietly}
              onOverlay={setOverlay}
              onSigns={setSigns}
            />
          </Suspense>
        )}
        <div className="keeping">
          {moves.some(({ words }) => words) && (
            <Switch on={withWords} onChange={setWithWords}>
              Show what I said
            </Switch>
          )}
          {!analysis && last > 0 && (
            <button type="button" className="quiet" onClick={() => analyse("summary")}>
              <ChartSpline /> Analyse
            </button>
          )}
          <a className="button quiet" href={`/api/games/${id}/pgn`}>
            <Download /> PGN
          </a>
          <button type="button" className="quiet" aria-label="Delete this game" onClick={remove}>
            <Trash2 />
          </button>
        </div>
        <Problem>{error}</Problem>
        {children}
      </div>
    </>
  );
}
