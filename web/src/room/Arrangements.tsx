import { useLocation } from "wouter";
import { useStore } from "zustand";
import { api } from "../infra/api";
import { CopyLink, Form } from "../infra/Form";
import { RoomFields, settingsFrom } from "./RoomFields";
import type { Visit } from "./visit";

/** The room's link and, for its admin, its settings. */
export function Arrangements({ visit }: { visit: Visit }) {
  const { room } = useStore(visit.store);
  const [, navigate] = useLocation();
  if (!room) return null;
  const close = async () =>
    confirm("Close this room for good? Its games go on, each on its own page.") &&
    (await api(`/rooms/${visit.id}`, "DELETE").then(() => navigate("/rooms")));
  return (
    <>
      <CopyLink label="The room’s link" url={room.url} />
      {room.may_moderate && (
        <>
          <Form
            button="Save"
            onSubmit={async (fields) =>
              visit.send({ type: "arrange", settings: settingsFrom(fields) })
            }
          >
            <RoomFields settings={room.settings} />
          </Form>
          <Form button="Close the room" kind="danger" onSubmit={close} />
        </>
      )}
    </>
  );
}
