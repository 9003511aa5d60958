import { useEffect } from "react";
import { ChatLog } from "../infra/ChatLog";
import { useTicking } from "../play/PlayerBar";
import { sayAfterwards } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { refuse, useErrands } from "../voice/errands";
import { Typed } from "../voice/Typed";
import type { Call } from "./calls";
import { useDesk } from "./desk";
import { useKey } from "./key";
import { relay } from "./relay";

/** What a lichess game has that a club game does not: chat, and claiming against an opponent who has gone. */
export function Opposite({ game }: { game: string }) {
  const { chat, claimAt, adrift } = useDesk(({ games }) => games[game]) ?? {};
  const username = useKey(({ key }) => key?.username);
  const isGone = claimAt !== undefined;
  useTicking(isGone);
  const seconds = Math.ceil(((claimAt ?? Infinity) - Date.now()) / 1000);
  const mayClaim = seconds <= 0;
  const tell = (action: string, form?: Call["form"]) =>
    relay(game, action, { form }).catch(({ message }: Error) => refuse(message));
  const latest = chat?.at(-1);

  useErrands({
    claim: () => (mayClaim ? tell("claim-victory") : refuse("There is nothing to claim yet.")),
  });
  useEffect(() => void (adrift && sayAfterwards("The line to lichess is down.")), [adrift]);
  useEffect(() => {
    if (isGone) sayAfterwards(mayClaim ? "You can claim the win." : "Your opponent has left.");
  }, [isGone, mayClaim]);
  useEffect(() => {
    if (latest && latest.name !== username && isByEar())
      sayAfterwards(`${latest.name} says: ${latest.text}`);
  }, [latest?.id]);

  return (
    <>
      {(adrift || !username) && (
        <p className="problem">
          {username
            ? "Not connected to lichess. Trying again."
            : "This browser is not linked to lichess, so it cannot send your moves."}
        </p>
      )}
      {isGone && !mayClaim && (
        <p className="notice">Your opponent has left. You can claim in {seconds} s.</p>
      )}
      {mayClaim && (
        <div className="buttons">
          <button type="button" className="primary" onClick={() => tell("claim-victory")}>
            Claim the win
          </button>
          <button type="button" onClick={() => tell("claim-draw")}>
            Call it a draw
          </button>
        </div>
      )}
      <ChatLog lines={chat ?? []} label="Chat with your opponent" />
      <Typed
        label="Say to your opponent"
        placeholder="Chat on lichess"
        most={140}
        onSend={(text) => Boolean(tell("chat", { room: "player", text }))}
      />
    </>
  );
}
