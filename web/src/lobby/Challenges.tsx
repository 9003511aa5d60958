import { useSpokenQuestion } from "../handsfree/concierge";
import { Form } from "../infra/Form";
import { say } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { useErrands } from "../voice/errands";
import { describeChoice, type Outline, sayChoice } from "./terms";

interface Challenge {
  id: string;
  from: string;
  choice: Outline;
  answer: (yes: boolean) => Promise<unknown>;
}

/** Newest first. That one is also asked aloud. */
export function Challenges({ all, where = "" }: { all: Challenge[]; where?: string }) {
  const [newest] = all;
  const answer = async (yes: boolean, challenge = newest) => {
    await challenge?.answer(yes);
    if (!yes && isByEar()) say("Declined.");
  };
  useSpokenQuestion(
    newest &&
      `${newest.from} challenges you${where}: ${sayChoice(newest.choice)}. Accept the challenge, or decline it?`,
    answer,
  );
  useErrands(
    newest ? { accept_challenge: () => answer(true), decline_challenge: () => answer(false) } : {},
  );
  return all.map((one) => (
    <div key={one.id} className="notice">
      <span>
        <bdi>{one.from}</bdi> challenges you{where}: {describeChoice(one.choice)}
      </span>
      <Form button="Accept" kind="primary" onSubmit={() => answer(true, one)} />
      <Form button="Decline" onSubmit={() => answer(false, one)} />
    </div>
  ));
}
