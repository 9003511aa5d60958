import { useCallback, useEffect, useState } from "react";

/** Throws an error whose message is fit to show. */
export async function api<T>(path: string, method = "GET", body?: unknown): Promise<T> {
  const response = await fetch(`/api${path}`, {
    method,
    ...(body !== undefined && {
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
    }),
  }).catch(() => {
    throw new Error("The club cannot be reached. Check your connection and try again.");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.detail ?? "Something went wrong. Try again.");
  return answer;
}

export function useFetched<T>(path: string): { data?: T; error?: string } {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    api<T>(path).then(
      (data) => wanted && setState({ data }),
      (error: Error) => wanted && setState({ error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path]);
  return state;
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
