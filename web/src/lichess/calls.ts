import { NOT_LINKED, useKey } from "./key";
import { linesOf } from "./ndjson";
import { shared } from "./shared";

const MINUTE_MS = 60_000;
const SEEKS_A_MINUTE = 5;
const PATIENCE_MS = 10_000;
/** lichess sends a blank line every 7 s. */
const SILENCE_MS = 20_000;
const WAIT = "lichess has asked for a pause. Nothing is sent to it for a minute.";
const DEAD = "lichess no longer takes this link. Link your account again.";

export const useManners = shared("manners", { quietUntil: 0, seeks: [] as number[] });

export class Declined extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export interface Call {
  method?: string;
  form?: Record<string, string | number | boolean>;
  json?: unknown;
  /** In place of the linked account. */
  as?: { url: string; token?: string };
  signal?: AbortSignal;
  onOpen?: () => void;
}

/** The reason may be a sentence, or a form's faults by field. */
const sentences = (reason: unknown): string[] =>
  typeof reason === "string" ? [reason] : Object.values(reason ?? {}).flatMap(sentences);

async function send(path: string, { method, form, json, as, signal }: Call): Promise<Response> {
  const who = as ?? useKey.getState().key;
  if (!who) throw new Error(NOT_LINKED);
  if (Date.now() < useManners.getState().quietUntil) throw new Error(WAIT);
  const fields =
    form && new URLSearchParams(Object.entries(form).map(([name, value]) => [name, String(value)]));
  // Any other header, or a cookie, would fail lichess's CORS check.
  const response = await fetch(`${who.url}/api${path}`, {
    method: method ?? (form || json ? "POST" : "GET"),
    headers: {
      ...(who.token && { authorization: `Bearer ${who.token}` }),
      ...(json !== undefined && { "content-type": "application/json" }),
    },
    body: json === undefined ? fields : JSON.stringify(json),
    credentials: "omit",
    keepalive: method === "DELETE" || path.endsWith("/cancel"),
    signal,
  }).catch(() => {
    throw new Error("lichess is not answering.");
  });
  if (response.ok) return response;
  if (response.status === 429) {
    useManners.setState({ quietUntil: Date.now() + MINUTE_MS });
    throw new Error(WAIT);
  }
  if (response.status === 401 && !as) {
    useKey.setState({ key: null, problem: DEAD });
    throw new Error(DEAD);
  }
  const reason = sentences((await response.json().catch(() => null))?.error).join(" ");
  throw new Declined(
    `lichess refused${reason ? `: ${reason.slice(0, 200)}` : "."}`,
    response.status,
  );
}

export async function callNow<Answer>(path: string, options: Call = {}): Promise<Answer> {
  const response = await send(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.status === 204 ? (undefined as Answer) : response.json();
}

/** One at a time across all tabs, as lichess asks. */
export const inTurn = <Answer>(ask: () => Promise<Answer>): Promise<Answer> =>
  navigator.locks.request("parlor.lichess.call", ask);

export const call = <Answer>(path: string, options?: Call) =>
  inTurn(() => callNow<Answer>(path, options));

export async function* stream<Line>(
  path: string,
  options: Call = {},
  silence = SILENCE_MS,
): AsyncGenerator<Line> {
  const over = new AbortController();
  let timer: number | undefined;
  const onAlive = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => over.abort(), silence);
  };
  try {
    onAlive();
    const signal = AbortSignal.any([over.signal, options.signal ?? over.signal]);
    const { body } = await send(path, { ...options, signal });
    options.onOpen?.();
    if (body) yield* linesOf<Line>(body, onAlive);
  } catch (error) {
    throw (error as Error).name === "Error" ? error : new Error("The line to lichess was lost.");
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

/** Seeks and games against lichess's computer share one allowance. */
export function countSeek(): void {
  const seeks = useManners.getState().seeks.filter((at) => Date.now() - at < MINUTE_MS);
  if (seeks.length >= SEEKS_A_MINUTE)
    throw new Error("lichess allows five new games a minute. Wait a little.");
  useManners.setState({ seeks: [...seeks, Date.now()] });
}
