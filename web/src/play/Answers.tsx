import type { Question } from "../protocol";

interface Props {
  question: Question;
  onChoose: (uci: string) => void;
  onAnswer: (yes: boolean) => void;
}

export function Answers({ question, onChoose, onAnswer }: Props) {
  const several = question.options.length > 1;
  return (
    <fieldset className="question">
      <legend>{question.text}</legend>
      {several ? (
        question.options.map(({ uci, name }) => (
          <button key={uci} type="button" className="primary" onClick={() => onChoose(uci)}>
            {name}
          </button>
        ))
      ) : (
        <button type="button" className="primary" onClick={() => onAnswer(true)}>
          Yes
        </button>
      )}
      <button type="button" onClick={() => onAnswer(false)}>
        {several ? "Cancel" : "No"}
      </button>
    </fieldset>
  );
}
