import { shared } from "./shared";

export interface Key {
  url: string;
  token: string;
  username: string;
}

/** The token is kept here and nowhere else. */
export const useKey = shared<{ key: Key | null; problem: string | null }>("key", {
  key: null,
  problem: null,
});

export const NOT_LINKED = "Link your lichess account first, on the lichess page.";
