import { create } from "zustand";
import { useLobby } from "../lobby/lobby";
import { sayChoice } from "../lobby/terms";
import type { Color, GameChoice, Minutes, Mode, Rendezvous } from "../protocol";
import { say } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { refuse } from "../voice/errands";
import { call, callNow, countSeek, stream } from "./calls";
import { useDesk, useWish } from "./desk";
import { type Challenge, clockOf } from "./events";
import { NOT_LINKED, useKey } from "./key";
import { type Way, whyNot } from "./speeds";

/** lichess does not say how often it shows that a seek or a challenge is still alive. */
const SILENCE_MS = 120_000;
/** Short, because lichess does not promise that a link can be withdrawn. */
const LINK_LASTS_MS = 30 * 60_000;
const RENDEZVOUS_MS = 30_000;

interface Waiting {
  mode: Mode;
  text: string;
  link?: string;
  /** The challenge that the player has already agreed to. */
  agreed?: (challenge: Challenge) => boolean;
  stop: AbortController;
  /** The challenge that stands at lichess. */
  id?: string;
}

/** The game that this tab has asked for. */
export const useWaiting = create<{ waiting?: Waiting; problem?: string }>(() => ({}));

/** `begun` is a game that has started, which may be the one that was asked for. */
export function stopWaiting(begun?: string): void {
  const { waiting } = useWaiting.getState();
  useWaiting.setState({ waiting: undefined, problem: undefined });
  waiting?.stop.abort();
  // Closing its stream does not withdraw a challenge. One that has lapsed cannot be, and need not.
  // It does not wait its turn, since the tab may be closing.
  if (waiting?.id && waiting.id !== begun)
    callNow(`/challenge/${waiting.id}/cancel`, { form: {} }).catch(() => {});
}
addEventListener("pagehide", () => stopWaiting());

function wait({ mode, clock }: Pick<GameChoice, "mode" | "clock">, text: string): Waiting {
  stopWaiting();
  const waiting = { mode, text, stop: new AbortController() };
  useWish.setState({
    wish: { mode, watchable: Boolean(useLobby.getState().seated), untimed: !clock },
  });
  useWaiting.setState({ waiting });
  if (isByEar()) say(text);
  return waiting;
}

/** Runs `ask` in the background, and says so if it comes to nothing. */
function pursue(waiting: Waiting, ask: () => Promise<unknown>): void {
  ask().catch(({ message }: Error) => {
    if (useWaiting.getState().waiting !== waiting) return;
    stopWaiting();
    useWaiting.setState({ problem: message });
    if (isByEar()) refuse(message);
  });
}

/** For when a game should have begun by now, which ends the waiting. */
const failIn = (ms: number, reason: string) =>
  new Promise((_, reject) => setTimeout(reject, ms, new Error(reason)));

function allowed(way: Way, choice: GameChoice): Minutes | null {
  const reason = useKey.getState().key ? whyNot(way, choice) : NOT_LINKED;
  if (reason) throw new Error(reason);
  if (!useDesk.getState().connected)
    throw new Error("lichess is not connected yet. Try again in a moment.");
  return choice.clock;
}

/** lichess takes a challenge with neither field as one with no clock. */
function inSeconds(choice: GameChoice): Record<string, number> {
  const clock = allowed("challenge", choice);
  return clock ? { "clock.limit": clock.base_s, "clock.increment": clock.increment_s } : {};
}

const described = ({ mode, clock, rated }: GameChoice) => sayChoice({ mode, clock, rated });

export function seek(choice: GameChoice): void {
  const { base_s, increment_s } = allowed("seek", choice) as Minutes;
  countSeek();
  const waiting = wait(choice, `Looking for a game on lichess: ${described(choice)}.`);
  const form = { time: base_s / 60, increment: increment_s, rated: choice.rated };
  pursue(waiting, async () => {
    await stream("/board/seek", { form, signal: waiting.stop.signal }, SILENCE_MS).next();
    await failIn(5000, "Nobody on lichess took the game.");
  });
}

export function challenge(name: string, choice: GameChoice): void {
  if (!/^[\w-]{2,30}$/.test(name))
    throw new Error("A lichess name has only letters, digits, - and _.");
  const form = {
    ...inSeconds(choice),
    rated: choice.rated,
    color: choice.color,
    keepAliveStream: true,
  };
  const waiting = wait(choice, `Waiting for ${name} on lichess: ${described(choice)}.`);
  pursue(waiting, async () => {
    const options = { form, signal: waiting.stop.signal };
    for await (const { id, done } of stream<{ id?: string; done?: string }>(
      `/challenge/${name}`,
      options,
      SILENCE_MS,
    )) {
      if (id) waiting.id = id;
      if (done) waiting.id = undefined;
      if (done === "declined") throw new Error(`${name} has declined.`);
    }
    await failIn(5000, "The challenge has lapsed.");
  });
}

export function shareLink(choice: GameChoice): void {
  const form = { ...inSeconds(choice), rated: choice.rated, expiresAt: Date.now() + LINK_LASTS_MS };
  const url = useKey.getState().key?.url ?? "";
  const color: Color =
    choice.color === "random" ? (Math.random() < 0.5 ? "white" : "black") : choice.color;
  const waiting = wait(choice, `Waiting for somebody to open your link: ${described(choice)}.`);
  pursue(waiting, async () => {
    // With our token lichess would refuse to make it.
    const open = await call<{ id: string; urlWhite: string; urlBlack: string }>("/challenge/open", {
      form,
      as: { url },
    });
    if (waiting.stop.signal.aborted) return;
    waiting.id = open.id;
    await call(`/challenge/${open.id}/accept?color=${color}`, { form: {} });
    waiting.link = color === "white" ? open.urlBlack : open.urlWhite;
    useWaiting.setState({});
  });
}

export function playTheAi(choice: GameChoice, level: number): void {
  const form = { ...inSeconds({ ...choice, rated: false }), level, color: choice.color };
  countSeek();
  pursue(wait(choice, `Asking for lichess’s computer, level ${level}.`), () =>
    call("/challenge/ai", { form }),
  );
}

export function accept(offered: Challenge, mode: Mode): void {
  pursue(wait({ mode, clock: clockOf(offered) }, "Starting the lichess game."), () =>
    call(`/challenge/${offered.id}/accept`, { form: {} }),
  );
}

/** Of two who have agreed at a table, White challenges and Black accepts. */
export function meet({ opponent, choice }: Rendezvous): void {
  if (choice.color !== "black") {
    challenge(opponent, choice);
    return;
  }
  const waiting = wait(choice, `Waiting for ${opponent} on lichess.`);
  waiting.agreed = (one) =>
    one.challenger?.id === opponent.toLowerCase() &&
    JSON.stringify([one.rated, one.color, one.variant?.key, clockOf(one)]) ===
      JSON.stringify([choice.rated, "white", "standard", choice.clock]);
  useWaiting.setState({});
  pursue(waiting, () => failIn(RENDEZVOUS_MS, `${opponent}’s challenge did not come.`));
}

export const decline = ({ id }: Challenge) => call(`/challenge/${id}/decline`, { form: {} });
