import { createStore } from "zustand";
import type { Caption, Line, Recogniser, VoiceNews, VoiceRequest } from "../protocol";
import { useSettings } from "../settings/settings";
import { BrowserRecogniser } from "./browserRecogniser";
import { microphone } from "./microphone";
import { Speaker, type Trouble } from "./speaker";

/** How long the capsule stays green or red. */
const VERDICT_MS = 1800;
const LONGEST_HOLD_MS = 3000;

export interface VoiceState {
  /** The server wants to hear this player. */
  live: boolean;
  /** Audio is really being sent: live, not muted, and Parlor is not speaking. */
  open: boolean;
  muted: boolean;
  held: boolean;
  speaking: boolean;
  caption: Omit<Caption, "type">;
  recogniser: Omit<Recogniser, "type">;
  browserFailure: string | null;
  speakerTrouble: Trouble;
  /** The latest announcement. Its number makes a repeat of the same words count as new. */
  told: { number: number; text: string };
}

interface Outlet {
  send(request: VoiceRequest): boolean;
  sendAudio(frame: ArrayBuffer): boolean;
}

const IDLE = { state: "idle", words: "" } as const;

/** Both directions of speech on one socket, with the rule that they never overlap. */
export class Voice {
  readonly store = createStore<VoiceState>(() => ({
    live: false,
    open: false,
    muted: false,
    held: false,
    speaking: false,
    caption: IDLE,
    recogniser: { status: "ready", detail: "" },
    browserFailure: null,
    speakerTrouble: null,
    told: { number: 0, text: "" },
  }));
  private readonly speaker = new Speaker(
    (speaking) => this.set({ speaking }),
    (speakerTrouble) => this.set({ speakerTrouble }),
  );
  private readonly browser = new BrowserRecogniser(
    (transcript) => this.outlet.send(transcript),
    (browserFailure) => this.set({ browserFailure }),
  );
  private readonly unfollowSettings = useSettings.subscribe(() => this.followSettings());
  private releaseMicrophone?: () => void;
  private verdictTimer?: number;
  private heldBack?: number;
  private frameLost = false;
  private speech: string[] = [];

  constructor(private readonly outlet: Outlet) {}

  /** Asks for the microphone, which is then kept so that no prompt interrupts a game. */
  wantMicrophone(wanted: boolean): void {
    if (wanted) this.releaseMicrophone ??= microphone.listen((frame) => this.onFrame(frame));
    else {
      this.releaseMicrophone?.();
      this.releaseMicrophone = undefined;
    }
  }

  connected(isConnected: boolean): void {
    this.set({ live: false, caption: IDLE });
    if (isConnected) this.followSettings();
  }

  receive(news: VoiceNews): void {
    if (news.type === "microphone") this.set({ live: news.live });
    else if (news.type === "recogniser") this.set({ recogniser: news });
    else if (news.type === "caption") this.show(news);
    else if (news.type === "tell") this.tell(news.lines);
    else this.announce(news.reason);
  }

  tell(lines: Line[]): void {
    if (lines.length === 0) return;
    const number = this.store.getState().told.number + 1;
    this.set({ told: { number, text: lines.map((line) => line.text).join(" ") } });
    this.speech = lines.map((line) => line.speech).filter(Boolean);
    this.sayWhenThePlayerStops();
  }

  /** Speaking shuts the microphone, and the rest of a half-said move could be another move. */
  private sayWhenThePlayerStops(): void {
    const { caption, open } = this.store.getState();
    clearTimeout(this.heldBack);
    this.heldBack = undefined;
    if (open && caption.words && (caption.state === "listening" || caption.state === "working")) {
      this.heldBack = window.setTimeout(() => this.sayAgain(), LONGEST_HOLD_MS);
    } else this.sayAgain();
  }

  sayAgain(): void {
    this.heldBack = undefined;
    if (useSettings.getState().speak) this.speaker.say(this.speech);
  }

  announce(text: string): void {
    this.tell([{ text, speech: text }]);
  }

  /** Says `text` with the latest announcement, not instead of it. */
  add(text: string): void {
    this.tell([{ text: `${this.store.getState().told.text} ${text}`, speech: text }]);
  }

  /** What was last said has been overtaken by events. */
  moveOn(): void {
    clearTimeout(this.heldBack);
    this.heldBack = undefined;
    this.hush();
    this.set({ told: { ...this.store.getState().told, text: "" } });
  }

  hush(): void {
    this.speaker.stop();
  }

  mute(muted: boolean): void {
    this.set({ muted });
  }

  hold(held: boolean): void {
    if (held) this.hush();
    this.set({ held }, !held);
  }

  close(): void {
    this.unfollowSettings();
    this.wantMicrophone(false);
    this.set({ live: false });
    this.browser.stop(false);
    this.moveOn();
  }

  private show(caption: Caption): void {
    const showing = this.store.getState().caption.state;
    const verdictShowing = showing === "confirmed" || showing === "refused";
    if (verdictShowing && !caption.words && caption.state !== "refused") return;
    // The player has started to speak, in a gap of a long reading.
    if (caption.state === "listening" && !this.store.getState().speaking) this.hush();
    clearTimeout(this.verdictTimer);
    this.set({ caption });
    if (this.heldBack && caption.state !== "listening" && caption.state !== "working")
      this.sayWhenThePlayerStops();
    if (caption.state === "confirmed" || caption.state === "refused") {
      this.verdictTimer = window.setTimeout(() => this.set({ caption: IDLE }), VERDICT_MS);
    }
  }

  private onFrame(frame: ArrayBuffer): void {
    if (!this.store.getState().open || useSettings.getState().recogniser !== "club") return;
    // Speech with a hole in it could be another move, so the server must start afresh.
    if (this.frameLost) this.outlet.send({ type: "audio_stopped", finished: false });
    this.frameLost = !this.outlet.sendAudio(frame);
  }

  private followSettings(): void {
    const { pace, speak } = useSettings.getState();
    this.outlet.send({ type: "pace", pace });
    if (!speak) this.hush();
    // Close and reopen, because the change may be of who listens.
    const { muted } = this.store.getState();
    this.set({ muted: true, browserFailure: null });
    this.set({ muted });
  }

  private set(changes: Partial<VoiceState>, finished = false): void {
    const state = { ...this.store.getState(), ...changes };
    const { talk, recogniser } = useSettings.getState();
    const open = state.live && !state.speaking && !state.muted && (talk === "turn" || state.held);
    this.store.setState({ ...state, open });
    if (open === state.open) {
      // A result that the browser still owes may not arrive over Parlor's own speech.
      if (changes.speaking) this.browser.stop(false);
    } else if (!open) {
      this.browser.stop(finished);
      this.outlet.send({ type: "audio_stopped", finished });
    } else if (recogniser === "browser") this.browser.start();
  }
}
