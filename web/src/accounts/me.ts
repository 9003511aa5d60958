import { create } from "zustand";
import { api } from "../infra/api";
import type { Welcome } from "../protocol";
import { portable, useSettings } from "../settings/settings";

const SAVE_AFTER_MS = 400;

export const useMe = create<{ welcome?: Welcome; unanswered?: boolean }>(() => ({}));
export const useAccount = () => useMe((me) => me.welcome?.account ?? null);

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
  useMe.setState({ welcome });
  savePreferences();
  return welcome;
}
