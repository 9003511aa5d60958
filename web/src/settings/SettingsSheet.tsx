import { useMe } from "../accounts/me";
import { Choices, Switch } from "../infra/Choices";
import { Sheet } from "../infra/Sheet";
import { play } from "../sound/cues";
import { say } from "../voice/announcer";
import { BROWSER_PRIVACY, hasBrowserRecogniser } from "../voice/browserRecogniser";
import { RATES } from "../voice/errands";
import { MicrophoneChoice } from "../voice/MicrophoneChoice";
import { BUILT_IN, browserVoices } from "../voice/mouths";
import { change, type Settings, useSettings } from "./settings";

type Worded = {
  [Name in keyof Settings as Settings[Name] extends string ? Name : never]: Settings[Name];
};

const sample = () => say("Knight to f3. Your move.");

function Setting<Name extends keyof Worded>(props: {
  name: Name;
  legend: string;
  options: Record<Worded[Name], string>;
  after?: () => void;
}) {
  return (
    <Choices<string>
      legend={props.legend}
      value={useSettings((settings) => settings[props.name])}
      options={Object.entries<string>(props.options)}
      onChange={(value) => {
        change({ [props.name]: value });
        props.after?.();
      }}
    />
  );
}

function Listening() {
  const { recogniser, club_only } = useSettings();
  const deepgram = useMe(({ welcome }) => welcome?.deepgram);
  return (
    <>
      <h3>Listening</h3>
      <MicrophoneChoice />
      <Setting
        name="talk"
        legend="Listen"
        options={{ turn: "On my turn", hold: "While I hold space" }}
      />
      <Setting
        name="pace"
        legend="Pace"
        options={{ normal: "Normal", relaxed: "Relaxed: wait longer" }}
      />
      {deepgram && (
        <div>
          <Switch
            on={club_only && recogniser === "club"}
            onChange={(on) => change({ club_only: on, recogniser: "club" })}
          >
            Use only the club’s own recogniser
          </Switch>
          <p className="hint">Otherwise this club sends the audio of your turns to Deepgram.</p>
        </div>
      )}
      {hasBrowserRecogniser && (
        <div>
          <Switch
            on={recogniser === "browser"}
            onChange={(on) => change({ recogniser: on ? "browser" : "club" })}
          >
            Use the browser’s speech recognition
          </Switch>
          <p className="hint">{BROWSER_PRIVACY}</p>
        </div>
      )}
    </>
  );
}

function Speaking() {
  const { speaker, voice, rate, warn_at_s, vibrate } = useSettings();
  return (
    <>
      <h3>Speaking</h3>
      <Setting
        name="speaker"
        legend="Announcements are spoken by"
        options={{ parlor: "Parlor", screen_reader: "My screen reader", nobody: "Nobody" }}
        after={sample}
      />
      {speaker === "parlor" && (
        <label className="field">
          Voice
          <select
            value={voice}
            onChange={(event) => {
              change({ voice: event.target.value });
              sample();
            }}
          >
            <option value="">Whichever suits</option>
            <option value={BUILT_IN}>The club’s own</option>
            {browserVoices().map(({ voiceURI, name, localService }) => (
              <option key={voiceURI} value={voiceURI}>
                {name} {!localService && "(sends the words to its maker)"}
              </option>
            ))}
          </select>
        </label>
      )}
      <label className="field">
        Rate: {rate} times the usual
        <input
          type="range"
          min={RATES.least}
          max={RATES.most}
          step={RATES.step}
          value={rate}
          onChange={(event) => change({ rate: event.target.valueAsNumber })}
          onPointerUp={sample}
          onKeyUp={({ key }) => key.startsWith("Arrow") && sample()}
        />
      </label>
      <Setting
        name="files"
        legend="Files are called"
        options={{ plain: "A, B, C", nato: "Alpha, Bravo", fide: "Anna, Bella" }}
        after={sample}
      />
      <Setting
        name="verbosity"
        legend="Wording"
        options={{ full: "Full", brief: "Brief" }}
        after={sample}
      />
      <Setting
        name="read_back"
        legend="Read my own moves back"
        options={{ never: "Never", hands_free: "Hands-free", always: "Always" }}
      />
      <Choices
        legend="Warn me when my clock reaches"
        value={String(warn_at_s)}
        options={["0", "15", "30", "60", "120"].map(
          (seconds) => [seconds, seconds === "0" ? "Never" : `${seconds} s`] as const,
        )}
        onChange={(seconds) => change({ warn_at_s: Number(seconds) })}
      />
      <Setting
        name="sounds"
        legend="Sounds"
        options={{ wood: "Wood", bells: "Bells", arcade: "Arcade", off: "None" }}
        after={() => play("turn")}
      />
      <Switch on={vibrate} onChange={(on) => change({ vibrate: on })}>
        Vibrate on my turn
      </Switch>
    </>
  );
}

function Looks() {
  const contrast = useSettings((settings) => settings.high_contrast);
  return (
    <>
      <h3>Looks</h3>
      <Setting
        name="theme"
        legend="Theme"
        options={{ system: "As my device", light: "Light", dark: "Dark" }}
      />
      <Setting
        name="board"
        legend="Board"
        options={{ walnut: "Walnut", felt: "Felt", slate: "Slate" }}
      />
      <Setting
        name="pieces"
        legend="Pieces"
        options={{ classic: "Classic", bold: "Bold", letters: "Letters" }}
      />
      <Switch on={contrast} onChange={(high_contrast) => change({ high_contrast })}>
        High contrast
      </Switch>
    </>
  );
}

export function SettingsSheet({ onClose }: { onClose: () => void }) {
  return (
    <Sheet title="Settings" onClose={onClose}>
      <Listening />
      <Speaking />
      <Looks />
    </Sheet>
  );
}
