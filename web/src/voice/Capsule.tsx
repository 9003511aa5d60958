import { Mic, MicOff, Volume2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { useSettings } from "../settings/settings";
import { speaker, useAnnouncements } from "./announcer";
import { attend, useAttention } from "./attention";
import { problemWith, useMicrophone } from "./microphone";
import { useHoldSpace } from "./useHoldSpace";
import { VoiceNotices } from "./VoiceNotices";
import type { Voice, VoiceState } from "./voice";
import { Waveform } from "./Waveform";

interface Props {
  voice: Voice;
  /** What is wanted of the player, such as "Your move". */
  prompt: string;
  /** Words that the page is showing already, and that need not stand twice. */
  shownElsewhere?: string;
  /** Like `shownElsewhere`, but the rest of the announcement is still shown. */
  leftOut?: string;
  children?: ReactNode;
}

/** A reading of this many letters may have to be scrolled. */
const LONG = 100;

function hint(state: VoiceState, holdToTalk: boolean, deaf: boolean): string {
  const { muted, asleep } = useAttention.getState();
  if (useAnnouncements.getState().speaking) return "Speaking. Talk or tap to interrupt";
  if (muted) return "Muted. Nothing is sent";
  if (!state.live) return "Microphone off";
  if (deaf) return "Type it below";
  if (asleep) return "Asleep. Listening only for “wake up”";
  return holdToTalk && !state.held ? "Hold space or the button, and speak" : "Listening";
}

export function Capsule({ voice, prompt, shownElsewhere, leftOut = "", children }: Props) {
  const state = useStore(voice.store);
  const { talk, recogniser } = useSettings();
  const { status } = useMicrophone();
  const { muted, handsFree } = useAttention();
  const { told, speaking } = useAnnouncements();
  const holdToTalk = talk === "hold" && !handsFree;
  useHoldSpace(voice, holdToTalk);
  const unheard = recogniser === "club" && ["loading", "missing"].includes(state.recogniser.status);
  // A silent microphone is still listened to: some send nothing at all until they are spoken into.
  const deaf = unheard || (status !== "on" && status !== "silent");
  const { caption } = state;
  const text = told.text.replace(leftOut, "").replace(problemWith(status) ?? "", "");
  const Icon = speaking ? Volume2 : muted || deaf || !state.live ? MicOff : Mic;

  return (
    <div className="voice">
      <p
        className="told"
        tabIndex={text.length > LONG ? 0 : undefined}
        data-shown={shownElsewhere !== undefined && told.text.includes(shownElsewhere)}
      >
        {text}
      </p>
      <div className="capsule" data-state={caption.state} data-open={state.open && !deaf}>
        {holdToTalk ? (
          <button
            type="button"
            aria-label="Hold to talk"
            aria-pressed={state.held}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              voice.hold(true);
            }}
            onLostPointerCapture={() => voice.hold(false)}
            onContextMenu={(event) => event.preventDefault()}
          >
            <Icon />
          </button>
        ) : (
          <button
            type="button"
            aria-label={speaking ? "Stop speaking" : muted ? "Unmute" : "Mute"}
            onClick={() => (speaking ? speaker.stop() : attend({ muted: !muted }))}
          >
            <Icon />
          </button>
        )}
        <div className="words">
          <strong className="caption" data-heard={caption.words !== ""}>
            {caption.words || prompt}
          </strong>
          <small>{hint(state, holdToTalk, deaf)}</small>
        </div>
        {children}
        <Waveform open={state.open && !deaf} />
      </div>
      <VoiceNotices voice={voice} />
    </div>
  );
}
