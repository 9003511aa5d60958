import { useState } from "react";
import { Link } from "wouter";
import { DeadEnd, Loading } from "../infra/Notice";
import { Answers } from "../play/Answers";
import { useWakeLock } from "../play/useWakeLock";
import type { DrillNews, DrillRequest, Posed, Question } from "../protocol";
import { Capsule } from "../voice/Capsule";
import { Typed } from "../voice/Typed";
import { useSpokenSocket } from "../voice/useSpokenSocket";
import { DRILLS, describeProgress } from "./drills";

export function DrillPage({ drill }: { drill: string }) {
  const [posed, setPosed] = useState<Posed>();
  const [question, setQuestion] = useState<Question | null>(null);
  const { link, line } = useSpokenSocket<DrillRequest, DrillNews>(
    `/ws/drills/${encodeURIComponent(drill)}`,
    (news) => (news.type === "posed" ? setPosed(news) : setQuestion(news.question)),
  );
  useWakeLock();
  if (link.state === "refused") return <DeadEnd title="No drill here">{link.reason}</DeadEnd>;
  if (!line || !posed) return <Loading what="Thinking of a question" />;
  const answer = (text: string) => line.send({ type: "typed", text });
  const { name } = DRILLS[posed.progress.drill];
  return (
    <main className="page slim drill">
      <title>{`${name} · Parlor`}</title>
      <section className="card">
        <h1 className="terms">{name}</h1>
        {posed.setting.length > 0 && <p>{posed.setting.join(" ")}</p>}
        <h2>{posed.question}</h2>
        <div className="buttons">
          {posed.answers.map((text) => (
            <button key={text} type="button" className="primary" onClick={() => answer(text)}>
              {text}
            </button>
          ))}
          <button type="button" onClick={() => line.send({ type: "skip" })}>
            Skip
          </button>
        </div>
        <p className="hint">
          {describeProgress(posed.progress)} · <Link href="/drills">All drills</Link>
        </p>
      </section>
      {question && (
        <Answers
          question={question}
          onChoose={answer}
          onAnswer={(yes) => answer(yes ? "yes" : "no")}
        />
      )}
      <div className="dock">
        <Capsule
          voice={line.voice}
          prompt="Your answer"
          shownElsewhere={question?.text}
          leftOut={[...posed.setting, posed.question].join(" ")}
        />
        <Typed label="Type your answer" placeholder="or type your answer" onSend={answer} />
      </div>
    </main>
  );
}
