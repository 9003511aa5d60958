import { Link2, Monitor, Users } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { Sheet } from "../infra/Sheet";
import { useAnnouncements } from "../voice/announcer";
import { useAttention } from "../voice/attention";
import { Arrangements } from "./Arrangements";
import { Chat } from "./Chat";
import { People } from "./People";
import { Reminders } from "./Reminders";
import { Seat } from "./Seat";
import { isTyping, type Nearby } from "./scene/controls";
import { Stage } from "./scene/stage";
import type { Wall } from "./useWall";
import { me, type Visit } from "./visit";
import { WallChooser } from "./WallChooser";

function Told() {
  const { told } = useAnnouncements();
  const [before] = useState(told.number);
  const shownBelow = useAttention(({ handsFree }) => handsFree);
  return (
    told.number > before &&
    told.text &&
    !shownBelow && (
      <p key={told.number} className="toast">
        {told.text}
      </p>
    )
  );
}

/** The room in 3D, and the few controls that lie over it. */
export default function RoomScene({
  visit,
  wall,
  heading,
}: {
  visit: Visit;
  wall: Wall;
  heading: ReactNode;
}) {
  const state = useStore(visit.store);
  const element = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [nearby, setNearby] = useState<Nearby>();
  const [sheet, setSheet] = useState<"wall" | "people" | "room">();
  const [flat, setFlat] = useState(false);
  const chair = me(state)?.chair;
  const covered = flat && Boolean(chair && state.sessions[chair.table]);

  useEffect(() => {
    const built = new Stage(element.current as HTMLElement, visit, {
      onNearby: setNearby,
      onWall: () => setSheet("wall"),
    });
    setStage(built);
    return () => built.dispose();
  }, [visit]);
  useEffect(() => stage?.showOnWall(wall), [stage, wall]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) =>
      event.code === "KeyV" && !isTyping(event) && setFlat((was) => !was);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const close = () => setSheet(undefined);
  return (
    <>
      <div className="scene" hidden={covered}>
        <div ref={element} className="stage" />
        <header>
          {heading}
          <button type="button" onClick={() => setSheet("people")}>
            <Users /> {state.people.length} <bdi>here</bdi>
          </button>
          <button type="button" onClick={() => stage?.walkToTheWall()}>
            <Monitor /> <bdi>The wall</bdi>
          </button>
          <button type="button" onClick={() => setSheet("room")}>
            <Link2 /> <bdi>{state.room?.may_moderate ? "Link and settings" : "Link"}</bdi>
          </button>
        </header>
        <div className="prompts">
          {!(chair && state.sessions[chair.table]) && <Told />}
          <Reminders visit={visit} />
          {nearby && !chair && (
            <button
              type="button"
              className="primary"
              aria-keyshortcuts="E"
              onClick={() => stage?.use(nearby)}
            >
              {nearby === "wall"
                ? "Choose what the wall shows"
                : `Sit as ${nearby.color} at table ${nearby.table}`}{" "}
              <kbd aria-hidden>E</kbd>
            </button>
          )}
          {!nearby && !chair && (
            <p className="how">Click or tap to walk, or use W A S D. Drag to look round.</p>
          )}
        </div>
        <Chat visit={visit} />
      </div>
      {chair && <Seat visit={visit} chair={chair} flat={flat} onFlat={() => setFlat(!flat)} />}
      {sheet === "wall" && (
        <Sheet title="The wall" onClose={close}>
          <WallChooser visit={visit} />
        </Sheet>
      )}
      {sheet === "people" && (
        <Sheet title="People" onClose={close}>
          <People visit={visit} />
        </Sheet>
      )}
      {sheet === "room" && (
        <Sheet title="The room" onClose={close}>
          <Arrangements visit={visit} />
        </Sheet>
      )}
    </>
  );
}
