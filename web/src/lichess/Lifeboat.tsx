import { Chess, isNormal, makeUci } from "chessops";
import { castlingSide } from "chessops/chess";
import { parseSan } from "chessops/san";
import { kingCastlesTo } from "chessops/util";
import { useEffect, useMemo, useState } from "react";
import { Problem } from "../infra/Notice";
import { Board } from "../play/Board";
import { MoveList } from "../play/MoveList";
import { PlayerBar, useTicking } from "../play/PlayerBar";
import { after, completed, fenOf, pointingIn, sanOf } from "../play/positions";
import { type Color, other } from "../protocol";
import { say } from "../voice/announcer";
import { Typed } from "../voice/Typed";
import { type Followed, reportNow, useDesk } from "./desk";
import { isOver } from "./events";
import { Opposite } from "./Opposite";
import { relay } from "./relay";

function replayed(line: string) {
  let position = Chess.default();
  const moves = (line ? line.split(" ") : []).map((uci) => {
    const san = sanOf(position, uci);
    position = after(position, uci);
    return { uci, san };
  });
  return { position, moves };
}

function uciOf(position: Chess, san: string): string | undefined {
  const move = parseSan(position, san.trim().replaceAll("0", "O"));
  const side = move && castlingSide(position, move);
  return (
    move &&
    makeUci(side && isNormal(move) ? { ...move, to: kingCastlesTo(position.turn, side) } : move)
  );
}

function Afloat({ followed }: { followed: Followed }) {
  useTicking(!isOver(followed.report));
  const report = reportNow(followed);
  const { game, color: you } = report;
  const line = report.moves.join(" ");
  const { position, moves } = useMemo(() => replayed(line), [line]);
  const [shown, setShown] = useState(report.mode !== "blindfold");
  const [{ problem, refusals }, setProblem] = useState({ problem: "", refusals: 0 });
  const over = isOver(report);
  const yourTurn = !over && position.turn === you;
  const result = `${report.winner ? `You ${report.winner === you ? "win" : "lose"}` : "The game is over"}. It will be archived when the club is back.`;
  const last = moves.at(-1);

  const fail = (reason: string) => setProblem({ problem: reason, refusals: refusals + 1 });
  const tell = (action: string) =>
    relay(game, action, { ply: moves.length }).then(
      () => setProblem({ problem: "", refusals }),
      ({ message }: Error) => fail(message),
    );
  function type(text: string): boolean {
    const uci = yourTurn ? uciOf(position, text) : undefined;
    if (uci) void tell(`move/${uci}`);
    else
      fail(
        yourTurn
          ? "That is not a legal move. Write it as Nf3, exd5 or O-O."
          : "It is not your turn.",
      );
    return uci !== undefined;
  }
  useEffect(
    () => say(over ? result : `${last?.san ?? ""} ${yourTurn ? "Type your move." : ""}`),
    [line, over],
  );

  const bar = (color: Color) => (
    <PlayerBar
      color={color}
      yours={color === you}
      name={color === you ? "You" : report.opponent}
      clock={report.clock && report[`${color}_ms`]}
      toMove={!over && position.turn === color}
    />
  );
  const pointing = pointingIn(position, refusals, (uci) =>
    tell(`move/${completed(position, uci)}`),
  );
  const button = (label: string, onClick: () => unknown) => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div className="table" data-turn={yourTurn ? "yours" : "none"} data-side={you}>
      {bar(other(you))}
      {shown && (
        <Board
          placement={fenOf(position)}
          orientation={you}
          turn={position.turn}
          lastMove={last}
          pointing={yourTurn ? pointing : undefined}
        />
      )}
      {bar(you)}
      <div className="card scoresheet">
        <h1 className="terms">The club is away</h1>
        <p className="notice">
          {over ? result : "Your game goes on at lichess. Move the pieces or type."}
        </p>
        <MoveList moves={moves} shown={moves.length} />
        <Problem>{problem}</Problem>
        {!over && (
          <div className="buttons">
            {!shown && button("Show the board", () => setShown(true))}
            {report.takeback === other(you) &&
              button("Allow the takeback", () => tell("takeback/yes"))}
            {button(report.draw === other(you) ? "Accept the draw" : "Offer a draw", () =>
              tell("draw/yes"),
            )}
            {button("Resign", () => confirm("Resign this game?") && tell("resign"))}
          </div>
        )}
        {!over && <Opposite game={game} />}
      </div>
      <div className="dock">
        <Typed label="Type your move" placeholder="e4, Nf3, O-O" onSend={type} />
      </div>
    </div>
  );
}

/** A lichess game while the club's server cannot be reached. */
export function Lifeboat({ game }: { game: string }) {
  const followed = useDesk(({ games }) => games[game]);
  return followed && <Afloat followed={followed} />;
}
