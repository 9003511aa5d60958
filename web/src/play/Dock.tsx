import { CornerDownLeft } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import type { Question } from "../protocol";
import { Capsule } from "../voice/Capsule";
import { type Game, hasStarted, isYourTurn } from "./game";
import { Strikes } from "./PlayerBar";
import type { Session } from "./session";

function prompt(game: Game, question: Question | null): string {
  if (question) return "Your answer";
  if (game.state.result) return "Game over";
  if (!hasStarted(game)) return game.state[game.you].ready ? "Ready" : "Say “knight to f3”";
  return isYourTurn(game) ? "Your move" : "Opponent’s move";
}

function Answers({ question, session }: { question: Question; session: Session }) {
  const answer = (yes: boolean) => session.send({ type: "answer", to: question.about, yes });
  const several = question.options.length > 1;
  return (
    <fieldset className="question">
      <legend>{question.text}</legend>
      {several ? (
        question.options.map(({ uci, name }) => (
          <button key={uci} type="button" className="primary" onClick={() => session.move(uci)}>
            {name}
          </button>
        ))
      ) : (
        <button type="button" className="primary" onClick={() => answer(true)}>
          Yes
        </button>
      )}
      <button type="button" onClick={() => answer(false)}>
        {several ? "Cancel" : "No"}
      </button>
    </fieldset>
  );
}

function TypedMove({ session }: { session: Session }) {
  const [text, setText] = useState("");
  return (
    <form
      className="typed"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && session.say(text)) setText("");
      }}
    >
      <input
        type="text"
        aria-label="Type a move or command"
        placeholder="or type a move: e4, Nf3, castle…"
        value={text}
        maxLength={200}
        autoCapitalize="off"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        enterKeyHint="send"
        onChange={(event) => setText(event.target.value)}
      />
      <button type="submit" className="quiet" aria-label="Send">
        <CornerDownLeft />
      </button>
    </form>
  );
}

/** Every way of telling the game something: the capsule, an open question, and the keyboard. */
export function Dock({ game, session }: { game: Game; session: Session }) {
  const { question } = useStore(session.store);
  const over = game.state.result !== null && question === null;
  return (
    <>
      {question && <Answers question={question} session={session} />}
      <div className="dock" data-over={over}>
        <Capsule
          voice={session.voice}
          prompt={prompt(game, question)}
          shownElsewhere={question?.text ?? game.state.result?.text}
        >
          <Strikes game={game} color={game.you} />
        </Capsule>
        {!over && <TypedMove session={session} />}
      </div>
    </>
  );
}
