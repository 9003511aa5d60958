import type { GameState, Protocol, Terms } from "./messages";

export type * from "./messages";
export type GameRequest = Protocol["game_request"];
export type GameNews = Protocol["game_news"];
export type PracticeRequest = Protocol["practice_request"];
export type PracticeNews = Protocol["practice_news"];
export type LobbyRequest = Protocol["lobby_request"];
export type LobbyNews = Protocol["lobby_news"];
export type ConciergeRequest = Protocol["concierge_request"];
export type ConciergeNews = Protocol["concierge_news"];
export type DrillRequest = Protocol["drill_request"];
export type DrillNews = Protocol["drill_news"];
export type RoomRequest = Protocol["room_request"];
export type RoomNews = Protocol["room_news"];
export type ArenaRequest = Protocol["arena_request"];
export type ArenaNews = Protocol["arena_news"];
export type WatchRequest = Protocol["watch_request"];
export type WatchNews = Protocol["watch_news"];
export type VoiceRequest = Exclude<GameRequest & PracticeRequest, { type: "pong" }>;
export type VoiceNews = Exclude<Extract<GameNews, PracticeNews>, { type: "ping" }>;
export type Color = GameState["turn"];
export type Mode = Terms["mode"];

export const other = (color: Color): Color => (color === "white" ? "black" : "white");
export const COLORS: Color[] = ["white", "black"];
