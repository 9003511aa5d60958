import { useStore } from "zustand";
import { describeTerms } from "../lobby/terms";
import { COLORS } from "../protocol";
import { useAnnouncements } from "../voice/announcer";
import { useAttention } from "../voice/attention";
import { Onlooker } from "../watch/Onlooker";
import { Arrangements } from "./Arrangements";
import { Chat } from "./Chat";
import { People } from "./People";
import { Reminders } from "./Reminders";
import { Seat } from "./Seat";
import type { Wall } from "./useWall";
import { isFree, me, sitter, type Visit } from "./visit";
import { WallChooser } from "./WallChooser";

function Tables({ visit }: { visit: Visit }) {
  const state = useStore(visit.store);
  return (
    <ul className="rows">
      {state.tables.map(({ number, seen }) => (
        <li key={number} className="listed-table">
          <div>
            <h3>Table {number}</h3>
            <small>
              {seen
                ? [seen.terms && describeTerms(seen.terms), seen.result ?? seen.last?.name]
                    .filter(Boolean)
                    .join(" · ")
                : "No game"}
            </small>
          </div>
          {COLORS.map((color) =>
            isFree(state, { table: number, color }) ? (
              <button
                key={color}
                type="button"
                aria-label={`Sit as ${color} at table ${number}`}
                onClick={() => visit.sit({ table: number, color })}
              >
                Sit as {color}
              </button>
            ) : (
              <p key={color}>
                <span className="disc" data-color={color} role="img" aria-label={color} />
                <bdi>{(sitter(state, number, color)?.player ?? seen?.[color])?.name}</bdi>
              </p>
            ),
          )}
          {seen && (
            <button
              type="button"
              className="quiet"
              aria-label={`Watch table ${number}`}
              onClick={() => visit.store.setState({ wall: `table:${number}` })}
            >
              Watch
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The same room as a plain page. */
export function RoomList({ visit, wall }: { visit: Visit; wall: Wall }) {
  const state = useStore(visit.store);
  const chair = me(state)?.chair;
  const told = useAnnouncements((announcements) => announcements.told.text);
  const shownBelow = useAttention(({ handsFree }) => handsFree);
  return (
    <>
      <Reminders visit={visit} />
      {chair && <Seat visit={visit} chair={chair} flat />}
      {!shownBelow && !(chair && state.sessions[chair.table]) && <p className="told">{told}</p>}
      <div className="page columns">
        <section className="card">
          <h2>Tables</h2>
          <Tables visit={visit} />
        </section>
        <section className="card" aria-label="The wall">
          <h2>
            The wall <small>{wall.title}</small>
          </h2>
          <WallChooser visit={visit} />
          {wall.seen && (
            <div className="table small">
              <Onlooker seen={wall.seen} />
            </div>
          )}
        </section>
        <section className="card">
          <h2>People</h2>
          <People visit={visit} />
          <Chat visit={visit} />
        </section>
        <section className="card">
          <h2>The room</h2>
          <Arrangements visit={visit} />
        </section>
      </div>
    </>
  );
}
