import { useCallback, useEffect, useState } from "react";

/** Throws an error whose message is fit to show. */
export async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new Error("The club cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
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

/** It is fetched again when `version` changes, and on `reload`. */
export function useFetched<T>(path: string, version?: number) {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let wanted = true;
    api<T>(path).then(
      (data) => wanted && setState({ data }),
      (error: Error) => wanted && setState({ error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, version, reloads]);
  return { ...state, reload: () => setReloads((count) => count + 1) };
}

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
      .catch((failure: Error) => setError(failure.message))
      .finally(() => setBusy(false));
  }, []);
  return { busy, error, run };
}
