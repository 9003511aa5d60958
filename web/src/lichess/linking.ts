import { api } from "../infra/api";
import type { LichessLink } from "../protocol";
import { call } from "./calls";
import { useDesk } from "./desk";
import { useKey } from "./key";

const SCOPES = "board:play puzzle:read puzzle:write follow:read";
const PENDING = "parlor.lichess.pending";

const base64url = (bytes: ArrayBuffer | Uint8Array) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
const secret = () => base64url(crypto.getRandomValues(new Uint8Array(32)));
const client = () => ({
  client_id: `Parlor at ${location.host}`,
  redirect_uri: `${location.origin}/lichess`,
});

export async function goToLichess(url: string): Promise<void> {
  if (!isSecureContext) throw new Error("Linking needs this club to be opened over HTTPS.");
  const [verifier, state] = [secret(), secret()];
  sessionStorage.setItem(PENDING, JSON.stringify({ verifier, state }));
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  const query = new URLSearchParams({
    ...client(),
    response_type: "code",
    code_challenge_method: "S256",
    code_challenge: base64url(hash),
    scope: SCOPES,
    state,
  });
  location.assign(`${url}/oauth?${query}`);
}

/** If this page is where lichess has sent the player back to. */
export async function comeBack(url: string): Promise<void> {
  const query = new URLSearchParams(location.search);
  if (!query.has("state")) return;
  const pending = JSON.parse(sessionStorage.getItem(PENDING) ?? "{}");
  sessionStorage.removeItem(PENDING);
  history.replaceState(null, "", location.pathname);
  const code = query.get("code");
  if (query.get("state") !== pending.state)
    throw new Error("That link was not asked for here. Try again.");
  if (!code) throw new Error("lichess was not given your permission, so nothing is linked.");
  const form = {
    ...client(),
    grant_type: "authorization_code",
    code,
    code_verifier: pending.verifier,
  };
  const { access_token: token } = await call<{ access_token: string }>("/token", {
    form,
    as: { url },
  });
  try {
    const { username } = await api<LichessLink>("/lichess/link", "PUT", { token });
    useKey.setState({ key: { url, token, username: username ?? "" }, problem: null });
  } catch (error) {
    await call("/token", { method: "DELETE", as: { url, token } }).catch(() => {});
    throw error;
  }
}

/** The token leaves this browser whether or not lichess can be told. */
export async function revoke(): Promise<void> {
  const { key } = useKey.getState();
  if (!key) return;
  const revoking = call("/token", { method: "DELETE", as: key });
  useKey.setState({ key: null, problem: null });
  useDesk.setState({ games: {}, challenges: [] });
  await revoking.catch(() =>
    useKey.setState({
      problem: `lichess could not be told. Revoke Parlor at ${key.url}/account/security.`,
    }),
  );
}

export async function unlink(): Promise<void> {
  await api("/lichess/link", "DELETE");
  await revoke();
}
