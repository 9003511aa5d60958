import { Link, useLocation } from "wouter";
import { useGuest } from "../accounts/guest";
import { api, useEvery, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import { Loading, Problem } from "../infra/Notice";
import type { ListedRoom } from "../protocol";
import { RoomFields, settingsFrom } from "./RoomFields";

export function RoomsPage() {
  const [, navigate] = useLocation();
  const guest = useGuest();
  const { data: rooms, error } = useFetched<ListedRoom[]>("/rooms", useEvery(5000));
  async function open(fields: Record<string, string>): Promise<void> {
    await guest.comeIn();
    navigate(`/room/${(await api<ListedRoom>("/rooms", "POST", settingsFrom(fields))).id}`);
  }
  return (
    <main className="page columns">
      <title>Rooms · Parlor</title>
      <h1>Rooms</h1>
      <section className="card">
        <h2>Walk in</h2>
        <Problem>{error}</Problem>
        {!rooms && !error && <Loading what="Looking" />}
        {rooms?.length === 0 && (
          <p className="hint">
            No room is open. Open the first, and send its link to your friends.
          </p>
        )}
        <ul className="rows">
          {rooms?.map(({ id, settings, people, yours }) => (
            <li key={id}>
              <div>
                <b>
                  <bdi>{settings.name}</bdi>
                </b>
                <br />
                <small>
                  {people} of {settings.capacity} people · {settings.tables} tables
                  {yours && ` · yours${settings.public ? "" : ", private"}`}
                </small>
              </div>
              <Link href={`/room/${id}`} className="button" aria-label={`Enter ${settings.name}`}>
                Enter
              </Link>
            </li>
          ))}
        </ul>
      </section>
      <section className="card">
        <h2>Open a room</h2>
        <Form button="Open the room" kind="primary" onSubmit={open}>
          {guest.field}
          <RoomFields settings={{ name: "The club room", public: true, tables: 6, capacity: 8 }} />
        </Form>
      </section>
    </main>
  );
}
