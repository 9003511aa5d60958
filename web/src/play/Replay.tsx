import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { Switch } from "../infra/Choices";
import { other, type Result } from "../protocol";
import { Board } from "./Board";
import { type Game, START } from "./game";
import { MoveList } from "./MoveList";
import { PlayerBar } from "./PlayerBar";
import type { Session } from "./session";

function score({ winner, ending }: Result): string {
  if (ending === "aborted") return "No result";
  return winner === null ? "½–½" : winner === "white" ? "1–0" : "0–1";
}

/** The game with its clocks as they stood after `plies`. */
function rewound(game: Game, plies: number): Game {
  if (plies === game.moves.length) return game;
  const base = game.terms.time_control && game.terms.time_control.base_s * 1000;
  const clock = (first: number) =>
    game.moves.slice(0, plies).findLast((_, ply) => ply % 2 === first)?.clock_ms ?? base;
  const { white, black } = game.state;
  const sides = {
    white: { ...white, clock_ms: clock(0) },
    black: { ...black, clock_ms: clock(1) },
  };
  return { ...game, state: { ...game.state, ...sides } };
}

export function Replay({
  game,
  result,
  session,
}: {
  game: Game;
  result: Result;
  session: Session;
}) {
  const last = game.moves.length;
  const [shown, setShown] = useState(last);
  const [withWords, setWithWords] = useState(false);
  const steps = [
    ["Home", "First position", ChevronFirst, 0],
    ["ArrowLeft", "Previous move", ChevronLeft, Math.max(0, shown - 1)],
    ["ArrowRight", "Next move", ChevronRight, Math.min(last, shown + 1)],
    ["End", "Last position", ChevronLast, last],
  ] as const;

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = steps.find(([key]) => key === event.key);
      if (!step || event.altKey || (event.target as HTMLElement).closest("dialog, [type=text]"))
        return;
      event.preventDefault();
      setShown(step[3]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const move = game.moves[shown - 1];
  const then = rewound(game, shown);
  const { may, offered, rematch } = game.state;
  return (
    <>
      <PlayerBar game={then} color={other(game.you)} />
      <Board
        placement={move?.placement ?? START}
        orientation={game.you}
        turn={shown % 2 ? "black" : "white"}
        lastMove={move}
      />
      <PlayerBar game={then} color={game.you} />
      <aside className="card scoresheet">
        <header className="result">
          <h1>{score(result)}</h1>
          <p>{result.text}</p>
        </header>
        <MoveList moves={game.moves} shown={shown} onShow={setShown} withWords={withWords} />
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
        <Switch on={withWords} onChange={setWithWords}>
          Show what I said
        </Switch>
        <div className="buttons">
          {rematch ? (
            <Link className="button primary" href={`/game/${rematch}`}>
              See the rematch
            </Link>
          ) : (
            <button
              type="button"
              className="primary"
              disabled={!may.includes("rematch")}
              onClick={() => session.send({ type: "rematch" })}
            >
              {offered.includes("rematch") ? "Rematch offered" : "Rematch"}
            </button>
          )}
          <Link className="button" href="/">
            New game
          </Link>
        </div>
      </aside>
    </>
  );
}
