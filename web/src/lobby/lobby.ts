import { create } from "zustand";
import { refreshMe, useMe } from "../accounts/me";
import { api, useFetched } from "../infra/api";
import { Socket } from "../infra/socket";
import type {
  Advert,
  Advertising,
  Crowd,
  GameChoice,
  GameLink,
  LobbyNews,
  LobbyRequest,
  Seeking,
} from "../protocol";
import { useSettings } from "../settings/settings";
import { isByEar } from "../voice/attention";
import { refuse } from "../voice/errands";

const GAME_FIRST_MS = 400;

interface LobbyState {
  crowd?: Crowd;
  lost?: boolean;
  seeking?: Omit<Seeking, "type" | "waited_ms"> & { since: number };
  /** Goes up when a challenge or link has come, gone or been accepted. */
  invitations: number;
  /** A game that has been made for this player, and whether this tab was waiting for it. */
  found?: { game: string; sought: boolean };
  /** At a table in a room, which is then where a new game is played. */
  seated?: boolean;
  /** With an unfinished game on a room's table, which leaving the room would lose. */
  roaming?: boolean;
  problem?: string;
}

export const useLobby = create<LobbyState>(() => ({ invitations: 0 }));

let socket: Socket<LobbyRequest, LobbyNews> | undefined;
let wanted: string[] = [];
let justStopped = false;
let advertised: Advertising | undefined;

function invitationsChanged(): void {
  useLobby.setState(({ invitations }) => ({ invitations: invitations + 1 }));
}

function complain(problem: string): void {
  useLobby.setState({ problem });
  if (isByEar()) refuse(problem);
}

function keepAdvertising(news: Advertising): void {
  const lost = advertised?.opened_at !== news.opened_at && !news.choice && advertised?.choice;
  advertised = news;
  if (lost) api("/adverts", "POST", lost).catch(() => complain("Your advert has come down."));
}

function receive(news: Exclude<LobbyNews, { type: "ping" }>): void {
  if (news.type === "crowd") useLobby.setState({ crowd: news });
  else if (news.type === "challenges") invitationsChanged();
  else if (news.type === "advertising") keepAdvertising(news);
  else if (news.type === "refusal") complain(news.reason);
  else if (news.type === "game") {
    useLobby.setState({ found: { game: news.game, sought: justStopped } });
    justStopped = false;
  } else {
    justStopped = wanted.length > 0 && news.pools.length === 0;
    wanted = news.pools;
    useLobby.setState({
      seeking: wanted.length ? { ...news, since: performance.now() - news.waited_ms } : undefined,
    });
  }
}

/** With no pools, stop waiting. A search is made again after a lost connection. */
export function seek(pools: string[]): void {
  wanted = pools;
  const unconfirmed = {
    pools,
    also_offered: [],
    computer_offered: false,
    since: performance.now(),
  };
  const watchable = useSettings.getState().watchable_in_pools;
  const sent = socket?.send({ type: "seek", pools, watchable });
  useLobby.setState(({ seeking }) => ({
    problem: undefined,
    seeking: pools.length === 0 ? undefined : sent ? seeking : (seeking ?? unconfirmed),
  }));
}

/** A server that has started afresh counts its versions from the beginning again. */
export const useAdverts = () =>
  useFetched<Advert[]>(
    "/adverts",
    useLobby(({ crowd, lost }) => `${crowd?.adverts_version} ${Boolean(lost)}`),
  );

/** Returns the game's id. */
export async function playTheComputer(
  choice: Partial<GameChoice>,
  level: number | "nearest" = useSettings.getState().level,
): Promise<string> {
  const { game } = await api<GameLink>(
    `/computer-games${level === "nearest" ? "" : `?level=${level}`}`,
    "POST",
    choice,
  );
  seek([]);
  return game;
}

function connect(): void {
  socket?.close();
  advertised = undefined;
  socket = new Socket("/ws/lobby", receive, ({ state }) => {
    useLobby.setState({ lost: state === "lost" });
    if (state !== "open") return void refreshMe().catch(() => {});
    invitationsChanged();
    if (wanted.length) seek(wanted);
  });
}

// A socket is whoever its cookie was when it opened, so a new player needs a new one.
useMe.subscribe(({ welcome }, { welcome: before }) => {
  const who = (of: typeof welcome) =>
    JSON.stringify([of?.account?.name, of?.account?.member, of?.guests]);
  if (!welcome || who(welcome) === who(before)) return;
  // A browser opens one socket at a time, and a game's should not wait for this one.
  if (!before && location.pathname.startsWith("/game/")) setTimeout(connect, GAME_FIRST_MS);
  else connect();
});
