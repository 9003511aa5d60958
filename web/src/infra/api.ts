import { useCallback, useEffect, useState } from "react";
import { useDebounce } from "use-debounce";
import { clubAnswers, isOutage, pause, useOutage } from "./outage";

const RETRY_MS = 700;
const TYPING_PAUSE_MS = 250;
const UNREACHABLE = "The club cannot be reached. Check your connection and try again.";
const BACK = "The club is back. Try that again.";

/** The club is away or changing over, so the same request may work in a moment. */
class Outage extends Error {}

/** Throws an error whose message is fit to show. */
export async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new Outage(UNREACHABLE);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  if (isOutage(response.status)) throw new Outage(answer?.detail ?? UNREACHABLE);
  throw new Error(answer?.detail ?? "Something went wrong. Try again.");
}

export async function api<T>(path: string, method = "GET", body?: unknown): Promise<T> {
  const json = {
    body: JSON.stringify(body),
    headers: { "content-type": "application/json" },
    keepalive: true,
  };
  return (await request(path, { method, ...(body !== undefined && json) })).json();
}

/** It is fetched again when `version` changes, on `reload`, and all through an outage, which is no `error`. */
export function useFetched<T>(path: string | null, version?: number | string) {
  const [{ lost, ...state }, setState] = useState<{ data?: T; error?: string; lost?: true }>({});
  const [reloads, setReloads] = useState(0);
  useOutage(Boolean(lost));
  useEffect(() => {
    if (path === null) return setState({});
    let wanted = true;
    const load = (): Promise<unknown> =>
      api<T>(path).then(
        (data) => wanted && setState({ data }),
        async (error: Error) => {
          if (!wanted) return;
          if (!(error instanceof Outage)) return setState({ error: error.message });
          setState(({ data }) => ({ data, lost: true }));
          await pause(RETRY_MS).then(clubAnswers);
          if (wanted) void load();
        },
      );
    void load();
    return () => {
      wanted = false;
    };
  }, [path, version, reloads]);
  return { ...state, reload: () => setReloads((count) => count + 1) };
}

/** For a `path` that holds what is being typed, and is fetched when the typing pauses. */
export const useSearched = <T>(path: string, version?: number) =>
  useFetched<T>(useDebounce(path, TYPING_PAUSE_MS, { leading: true })[0], version);

/** A number that goes up this often, as the `version` of a list that changes by itself. */
export function useEvery(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}

/** For buttons that ask something of the server: one request at a time, and its error. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const run = useCallback((action: () => Promise<unknown>) => {
    setBusy(true);
    setError(undefined);
    action()
      .catch(({ message }: Error) => {
        setError(message);
        if (message === UNREACHABLE)
          void pause(RETRY_MS)
            .then(clubAnswers)
            .then(() => setError((shown) => (shown === message ? BACK : shown)));
      })
      .finally(() => setBusy(false));
  }, []);
  return { busy, error, run };
}
