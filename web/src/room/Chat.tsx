import { useStore } from "zustand";
import { ChatLog } from "../infra/ChatLog";
import type { Emoted } from "../protocol";
import { Typed } from "../voice/Typed";
import { GESTURES, type Visit } from "./visit";

export function Chat({ visit }: { visit: Visit }) {
  const { remarks, unheard } = useStore(visit.store);
  const heard = remarks.filter(({ person }) => !unheard.includes(person));
  return (
    <section className="chat" aria-label="Chat">
      <ChatLog label="What has been said" lines={heard} />
      <Typed
        label="Say something to the room"
        placeholder="Say something"
        most={300}
        onSend={(text) => visit.send({ type: "chat", text })}
      />
      <div className="gestures">
        {(Object.keys(GESTURES) as Emoted["gesture"][]).map((gesture) => (
          <button
            key={gesture}
            type="button"
            className="quiet"
            onClick={() => visit.send({ type: "emote", gesture })}
          >
            {gesture}
          </button>
        ))}
      </div>
    </section>
  );
}
