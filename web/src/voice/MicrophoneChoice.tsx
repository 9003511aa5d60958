import { useEffect, useState } from "react";
import { Problem } from "../infra/Notice";
import { change, useSettings } from "../settings/settings";
import { microphone, problemWith, useMicrophone } from "./microphone";

/** Which microphone, and how loud it is. It is asked for only when the player wants to test it. */
export function MicrophoneChoice() {
  const { status } = useMicrophone();
  const device = useSettings((settings) => settings.device);
  const [testing, setTesting] = useState(status !== "off");
  const [level, setLevel] = useState(0);
  const [devices, setDevices] = useState<MediaDeviceInfo[]>([]);

  useEffect(() => {
    if (testing) return microphone.listen(() => setLevel(Math.round(microphone.level * 20)));
  }, [testing]);

  useEffect(() => {
    if (status === "insecure" || !navigator.mediaDevices) return;
    const list = async () => {
      const all = await navigator.mediaDevices.enumerateDevices();
      setDevices(
        all.filter((one) => one.kind === "audioinput" && one.label && one.deviceId !== "default"),
      );
    };
    void list();
    navigator.mediaDevices.addEventListener("devicechange", list);
    return () => navigator.mediaDevices.removeEventListener("devicechange", list);
  }, [status]);

  return (
    <div className="microphone-choice">
      <label className="field">
        Microphone
        <select value={device} onChange={(event) => change({ device: event.target.value })}>
          <option value="">The system’s default</option>
          {devices.map(({ deviceId, label }) => (
            <option key={deviceId} value={deviceId}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {testing ? (
        <meter aria-label="Microphone level" max={20} value={level} />
      ) : (
        <button type="button" onClick={() => setTesting(true)}>
          Test the microphone
        </button>
      )}
      <Problem>{problemWith(status)}</Problem>
    </div>
  );
}
