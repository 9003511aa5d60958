import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import type { Emoted } from "../protocol";
import { Typed } from "../voice/Typed";
import { GESTURES, type Visit } from "./visit";

export function Chat({ visit }: { visit: Visit }) {
  const { remarks, unheard } = useStore(visit.store);
  const log = useRef<HTMLOListElement>(null);
  const newest = remarks.at(-1)?.id;
  useEffect(() => void log.current?.scrollTo({ top: log.current.scrollHeight }), [newest]);
  return (
    <section className="chat" aria-label="Chat">
      <ol ref={log} aria-label="What has been said" tabIndex={remarks.length > 3 ? 0 : undefined}>
        {remarks
          .filter(({ person }) => !unheard.includes(person))
          .map(({ id, name, text, deed }) => (
            <li key={id} data-deed={deed !== undefined}>
              <b>
                <bdi>{name}</bdi>
              </b>{" "}
              <bdi>{text}</bdi>
            </li>
          ))}
      </ol>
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
