import { Choices, Switch } from "../infra/Choices";
import { Sheet } from "../infra/Sheet";
import { BROWSER_PRIVACY, hasBrowserRecogniser } from "../voice/browserRecogniser";
import { MicrophoneChoice } from "../voice/MicrophoneChoice";
import { change, useSettings } from "./settings";

export function SettingsSheet({ onClose }: { onClose: () => void }) {
  const settings = useSettings();
  return (
    <Sheet title="Settings" onClose={onClose}>
      <MicrophoneChoice />
      <Choices
        legend="Listen"
        value={settings.talk}
        options={[
          ["turn", "On my turn"],
          ["hold", "While I hold space"],
        ]}
        onChange={(talk) => change({ talk })}
      />
      <Choices
        legend="Pace"
        value={settings.pace}
        options={[
          ["normal", "Normal"],
          ["relaxed", "Relaxed: wait longer"],
        ]}
        onChange={(pace) => change({ pace })}
      />
      <Choices
        legend="Warn me when my clock reaches"
        value={String(settings.warn_at_s)}
        options={[
          ["0", "Never"],
          ["15", "15 s"],
          ["30", "30 s"],
          ["60", "60 s"],
        ]}
        onChange={(seconds) => change({ warn_at_s: Number(seconds) })}
      />
      <Switch on={settings.speak} onChange={(speak) => change({ speak })}>
        Speak moves and announcements
      </Switch>
      {hasBrowserRecogniser && (
        <div>
          <Switch
            on={settings.recogniser === "browser"}
            onChange={(on) => change({ recogniser: on ? "browser" : "club" })}
          >
            Use the browser’s speech recognition
          </Switch>
          <p className="hint">{BROWSER_PRIVACY}</p>
        </div>
      )}
      <Choices
        legend="Theme"
        value={settings.theme}
        options={[
          ["system", "As my device"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(theme) => change({ theme })}
      />
    </Sheet>
  );
}
