import { useEffect, useRef, useState } from "react";
import { create } from "zustand";
import { Socket } from "../infra/socket";
import { useOccupation } from "../play/session";
import type { ConciergeNews, ConciergeRequest, Ping, Question, Topic } from "../protocol";
import { play } from "../sound/cues";
import { sayAfterwards } from "../voice/announcer";
import { isByEar, useAttention } from "../voice/attention";
import { refuse } from "../voice/errands";
import { RANK, Voice } from "../voice/voice";

/** What a page is waiting to hear. A move is listened for even if the player is not hands-free. */
export interface Expectation {
  topics?: Topic[];
  onReply?: (yes: boolean) => unknown;
  move?: { fen: string; onChosen: (uci: string) => void };
}

const EVERYWHERE: Topic[] = ["club_topic", "company_topic"];
const expectations: { current: Expectation }[] = [];
const latest = <Key extends keyof Expectation>(key: Key) =>
  expectations.findLast(({ current }) => current[key])?.current[key];

/** Listens wherever no game or drill does. */
class Concierge {
  private readonly socket = new Socket<ConciergeRequest, ConciergeNews>(
    "/ws/concierge",
    (news) => this.receive(news),
    ({ state }) => {
      this.voice.connected(state === "open");
      useConcierge.setState({ question: null, lost: state === "lost" });
      this.expect();
    },
  );
  readonly voice = new Voice(this.socket);

  expect(): void {
    const fen = latest("move")?.fen ?? null;
    const own = expectations.flatMap(({ current }) => current.topics ?? []);
    const topics = [...new Set([...own, ...(useAttention.getState().handsFree ? EVERYWHERE : [])])];
    const yes_or_no = latest("onReply") !== undefined;
    // A question takes the microphone from a finished game, and never from a live one.
    const asking = yes_or_no && !useOccupation.getState().session;
    useConcierge.setState({ wantsReply: yes_or_no });
    this.socket.send({ type: "expect", topics, fen, yes_or_no });
    this.voice.wantMicrophone(true, fen ? RANK.exercise : asking ? RANK.question : RANK.club);
  }

  type(text: string): boolean {
    return this.socket.send({ type: "typed", text });
  }

  close(): void {
    this.voice.close();
    this.socket.close();
  }

  private async receive(news: Exclude<ConciergeNews, Ping>): Promise<void> {
    try {
      if (news.type === "chosen") latest("move")?.onChosen(news.uci);
      else if (news.type === "replied") await latest("onReply")?.(news.yes);
      else if (news.type === "asking") useConcierge.setState({ question: news.question });
      else this.voice.receive(news);
    } catch (error) {
      refuse((error as Error).message);
    }
  }
}

export const useConcierge = create<{
  concierge?: Concierge;
  question: Question | null;
  wantsReply?: boolean;
  lost?: boolean;
}>(() => ({ question: null }));

function reconsider(): void {
  const wanted = useAttention.getState().handsFree || latest("move") !== undefined;
  const { concierge } = useConcierge.getState();
  if (wanted && concierge) concierge.expect();
  else if (wanted) useConcierge.setState({ concierge: new Concierge() });
  else {
    concierge?.close();
    useConcierge.setState({ concierge: undefined, question: null, lost: false });
  }
}

useAttention.subscribe(reconsider);
useOccupation.subscribe(reconsider);

export function useExpectation(expectation: Expectation): void {
  const held = useRef(expectation);
  held.current = expectation;
  const { topics, onReply, move } = expectation;
  const summary = JSON.stringify([topics, onReply !== undefined, move?.fen]);
  useEffect(() => {
    expectations.push(held);
    reconsider();
    return () => {
      expectations.splice(expectations.indexOf(held), 1);
      // Not at once, because the next expectation usually follows.
      queueMicrotask(reconsider);
    };
  }, [summary]);
}

/** Something that the page asks with buttons is also asked aloud, of a player who goes by ear. */
export function useSpokenQuestion(
  text: string | undefined,
  onReply: (yes: boolean) => unknown,
): void {
  const [declined, setDeclined] = useState(false);
  const answer = (yes: boolean) => {
    setDeclined(!yes);
    return onReply(yes);
  };
  useExpectation(text && !declined ? { onReply: answer } : {});
  useEffect(() => {
    setDeclined(false);
    if (!text) return;
    play("question");
    if (isByEar()) sayAfterwards(text);
  }, [text]);
}
