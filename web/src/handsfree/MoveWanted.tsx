import { api } from "../infra/api";
import { Answers } from "../play/Answers";
import { useAttention } from "../voice/attention";
import { Capsule } from "../voice/Capsule";
import { Typed } from "../voice/Typed";
import { useConcierge, useExpectation } from "./concierge";

/** A move in the grammar's own words. */
export const nameOfMove = (fen: string, uci: string): Promise<string> =>
  api<string>(`/move-name?${new URLSearchParams({ fen, uci })}`);

/** Asks for one move in a position that the page holds, by voice or typing. "Skip" arrives as an errand. */
export function MoveWanted({ fen, onChosen }: { fen: string; onChosen: (uci: string) => void }) {
  useExpectation({ topics: ["skipping_topic"], move: { fen, onChosen } });
  const { concierge, question } = useConcierge();
  const hasItsOwnCapsule = useAttention(({ handsFree }) => handsFree);
  if (!concierge) return null;
  const type = (text: string) => concierge.type(text);
  return (
    <div className="dock wanting">
      {question && (
        <Answers question={question} onChoose={type} onAnswer={(yes) => type(yes ? "yes" : "no")} />
      )}
      {!hasItsOwnCapsule && (
        <Capsule voice={concierge.voice} prompt="Your move" shownElsewhere={question?.text} />
      )}
      <Typed label="Type your move" placeholder="or type it" onSend={type} />
    </div>
  );
}
