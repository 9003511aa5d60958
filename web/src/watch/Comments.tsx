import { ChatLog } from "../infra/ChatLog";
import { useWatched } from "./useWatched";

export const SPECTATORS_CHAT = "The spectators’ chat";

/** What was kept from the players while they played. */
export function CommentsOn({ game }: { game: string }) {
  return <ChatLog label={SPECTATORS_CHAT} lines={useWatched(`/ws/watch/${game}`).comments} />;
}
