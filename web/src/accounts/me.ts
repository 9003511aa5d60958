import { create } from "zustand";
import { api } from "../infra/api";
import type { Preferences, Welcome } from "../protocol";
import { type Settings, useSettings } from "../settings/settings";

const SAVE_AFTER_MS = 400;

export const useMe = create<{ welcome?: Welcome; error?: string }>(() => ({}));
export const useAccount = () => useMe((me) => me.welcome?.account ?? null);

/** The microphone and the recogniser belong to a device, so they stay on it. */
const portable = ({ talk, pace, speak, warn_at_s, theme, game }: Settings): Preferences => ({
  talk,
  pace,
  speak,
  warn_at_s,
  theme,
  game,
});

let saved = "";
let timer: number | undefined;

function savePreferences(): void {
  const preferences = portable(useSettings.getState());
  const text = JSON.stringify(preferences);
  if (text === saved || !useMe.getState().welcome?.account) return;
  // One that fails is tried again with the next change, and this device keeps it meanwhile.
  api("/me/preferences", "PUT", preferences).then(
    () => {
      saved = text;
    },
    () => {},
  );
}

useSettings.subscribe(() => {
  clearTimeout(timer);
  timer = window.setTimeout(savePreferences, SAVE_AFTER_MS);
});
addEventListener("pagehide", savePreferences);

/** Call after anything that changes who is here. An account's settings replace this device's. */
export async function refreshMe(): Promise<Welcome> {
  const before = useMe.getState().welcome?.account;
  const welcome = await api<Welcome>("/me");
  const { account } = welcome;
  if (account?.preferences && (account.name !== before?.name || account.member !== before.member)) {
    useSettings.setState(account.preferences);
    saved = JSON.stringify(portable(useSettings.getState()));
  } else if (!account?.preferences) saved = "";
  useMe.setState({ welcome, error: undefined });
  savePreferences();
  return welcome;
}
