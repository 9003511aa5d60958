import { X } from "lucide-react";
import { useStore } from "zustand";
import type { Question } from "../protocol";
import { useAttention } from "../voice/attention";
import { Capsule } from "../voice/Capsule";
import { Typed } from "../voice/Typed";
import { Answers } from "./Answers";
import { type Game, hasStarted, isShared, isYourTurn } from "./game";
import { Strikes } from "./PlayerBar";
import type { Session } from "./session";

function prompt(game: Game, question: Question | null): string {
  if (question) return "Your answer";
  if (game.state.result) return "Game over";
  if (!hasStarted(game)) return game.state[game.you].ready ? "Ready" : "Say “knight to f3”";
  if (game.state.drawn) return "One moment";
  if (isShared(game)) return game.state.turn === "white" ? "White’s move" : "Black’s move";
  return isYourTurn(game) ? "Your move" : "Opponent’s move";
}

/** Every way of telling the game something: the capsule, an open question, and the keyboard. */
export function Dock({ game, session }: { game: Game; session: Session }) {
  const { question, premove, displaced } = useStore(session.store);
  const handsFree = useAttention((attention) => attention.handsFree);
  const over = game.state.result !== null && question === null && !handsFree;
  return (
    <>
      {question && (
        <Answers
          question={question}
          onChoose={(uci) => session.move(uci)}
          onAnswer={(yes) => session.send({ type: "answer", to: question.about, yes })}
        />
      )}
      <div className="dock" data-over={over}>
        {displaced && (
          <p className="notice" role="status">
            <span>This game is open in another tab or device, which has the microphone.</span>
            <button type="button" onClick={() => session.listenHere()}>
              Listen here
            </button>
          </p>
        )}
        <Capsule
          voice={session.voice}
          prompt={prompt(game, question)}
          shownElsewhere={question?.text ?? game.state.result?.text}
        >
          <Strikes game={game} color={game.you} />
        </Capsule>
        {premove && (
          <button type="button" className="premove" onClick={() => session.order("cancel_premove")}>
            Premove: {premove.name} <X role="img" aria-label="Cancel it" />
          </button>
        )}
        {!over && (
          <Typed
            label="Type a move or command"
            placeholder="or type a move: e4, Nf3, castle…"
            onSend={(text) => session.say(text)}
          />
        )}
      </div>
    </>
  );
}
