import { useState } from "react";
import { Redirect } from "wouter";
import { useAccount } from "../accounts/me";
import { ChatLog } from "../infra/ChatLog";
import { Switch } from "../infra/Choices";
import { DeadEnd, Loading } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { MoveList } from "../play/MoveList";
import { useWakeLock } from "../play/useWakeLock";
import { isByEar } from "../voice/attention";
import { Typed } from "../voice/Typed";
import { SPECTATORS_CHAT } from "./Comments";
import { Onlooker } from "./Onlooker";
import { useCommentary } from "./useCommentary";
import { useWatched } from "./useWatched";

export function WatchPage({ id }: { id: string }) {
  const { link, seen, moves, viewers, comments, comment } = useWatched(
    `/ws/watch/${encodeURIComponent(id)}`,
  );
  const [spoken, setSpoken] = useState(isByEar);
  const account = useAccount();
  useCommentary(seen, spoken);
  useWakeLock();
  useOutage(link.state === "lost");
  if (link.state === "refused" && !seen?.result)
    return <DeadEnd title="Nothing to watch here">{link.reason}</DeadEnd>;
  if (!seen) return <Loading what="Finding the game" />;
  if (seen.yours) return <Redirect href={`/game/${id}`} replace />;
  return (
    <main className="table" data-over>
      <title>{`${seen.white.name} – ${seen.black.name} · Parlor`}</title>
      <h1 className="unseen">Watching a game</h1>
      <Onlooker seen={seen}>
        <MoveList moves={moves.map((san) => ({ san }))} shown={moves.length} />
        <div className="keeping">
          <Switch on={spoken} onChange={setSpoken}>
            Speak the moves
          </Switch>
          <small>{Math.max(1, viewers)} watching</small>
        </div>
        <ChatLog label={SPECTATORS_CHAT} lines={comments} />
        {account && (
          <Typed
            label="Comment"
            placeholder="The players see this afterwards"
            most={300}
            onSend={comment}
          />
        )}
      </Onlooker>
    </main>
  );
}
