import { clubAnswers, pause } from "./outage";

const RELOADED_AT = "parlor.reloaded";
const BETWEEN_RELOADS_MS = 5000;

/** A browser never fetches a script again once that has failed, so only a reload can mend it. */
export async function reloadWhenTheClubAnswers(): Promise<void> {
  const since = Date.now() - Number(sessionStorage.getItem(RELOADED_AT));
  if (since < BETWEEN_RELOADS_MS) await pause(BETWEEN_RELOADS_MS);
  await clubAnswers();
  sessionStorage.setItem(RELOADED_AT, String(Date.now()));
  location.reload();
}

/** In place of the whole app, when a part of it has failed. */
export function Broken() {
  return (
    <main className="card narrow" role="alert">
      <h1>This page could not be shown</h1>
      <p>The club may be away for a moment. Your games are kept there.</p>
      <button type="button" className="primary" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  );
}
