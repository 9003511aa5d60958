import "./room.css";
import { Box, List } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { useStore } from "zustand";
import { Door } from "../accounts/Door";
import { useGuest } from "../accounts/guest";
import { useMe } from "../accounts/me";
import { Form } from "../infra/Form";
import { DeadEnd, Loading } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { useLobby } from "../lobby/lobby";
import { change, useSettings } from "../settings/settings";
import { useErrands } from "../voice/errands";
import { RoomList } from "./RoomList";
import { roomErrands } from "./roomErrands";
import { useWall } from "./useWall";
import { me, unfinishedAt, Visit } from "./visit";

const RoomScene = lazy(() => import("./RoomScene"));

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** A game that is on one of the room's tables needs no summons to another page. */
function useGamesStayHere(visit: Visit): void {
  const state = useStore(visit.store);
  const found = useLobby((lobby) => lobby.found?.game);
  const seated = Boolean(me(state)?.chair);
  const roaming = unfinishedAt(state) !== undefined;
  const isHere = state.tables.some(({ seen }) => seen && seen.game === found);
  useEffect(() => void (isHere && useLobby.setState({ found: undefined })), [isHere]);
  useEffect(() => {
    useLobby.setState({ seated, roaming });
    return () => useLobby.setState({ seated: false, roaming: false });
  }, [seated, roaming]);
}

function Inside({ visit }: { visit: Visit }) {
  const state = useStore(visit.store);
  const wall = useWall(state);
  const [canDraw] = useState(hasWebGl);
  const drawn = useSettings((settings) => settings.room === "3d") && canDraw;
  useErrands(roomErrands(visit));
  useGamesStayHere(visit);
  const { link, room } = state;
  useOutage(link.state === "lost");
  if (link.state === "refused") return <DeadEnd title="No way in">{link.reason}</DeadEnd>;
  if (!room) return <Loading what="Opening the door" />;
  const heading = (
    <>
      <h1>
        <bdi>{room.settings.name}</bdi>
      </h1>
      {canDraw && (
        <button type="button" onClick={() => change({ room: drawn ? "list" : "3d" })}>
          {drawn ? <List /> : <Box />} <bdi>{drawn ? "List view" : "3D view"}</bdi>
        </button>
      )}
    </>
  );
  return (
    <main className="room" data-drawn={drawn}>
      <title>{`${room.settings.name} · Parlor`}</title>
      {drawn ? (
        <Suspense fallback={<Loading what="Lighting the lamps" />}>
          <RoomScene visit={visit} wall={wall} heading={heading} />
        </Suspense>
      ) : (
        <>
          <header>{heading}</header>
          <RoomList visit={visit} wall={wall} />
        </>
      )}
    </main>
  );
}

function Visiting({ id }: { id: string }) {
  const [visit, setVisit] = useState<Visit>();
  useEffect(() => {
    const begun = new Visit(id);
    setVisit(begun);
    return () => begun.close();
  }, [id]);
  return visit ? <Inside visit={visit} /> : null;
}

export default function RoomPage({ id }: { id: string }) {
  const { welcome } = useMe();
  const guest = useGuest();
  if (welcome?.account) return <Visiting id={id} />;
  return (
    <main className="card narrow">
      {welcome?.guests ? (
        <Form button="Walk in" kind="primary" onSubmit={guest.comeIn}>
          <h1>You are at the door of a room</h1>
          {guest.field}
        </Form>
      ) : (
        <Door />
      )}
    </main>
  );
}
