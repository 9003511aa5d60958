import { useStore } from "zustand";
import type { Moderate, Person } from "../protocol";
import { ratingText } from "../standings/MemberLink";
import type { RoomState, Visit } from "./visit";

/** In the mode that they are playing, or else their best. */
export function shownRating({ ratings, chair }: Person, { tables }: RoomState): string {
  const mode = tables[(chair?.table ?? 0) - 1]?.seen?.terms?.mode;
  const rating =
    (mode && ratings[mode]) || Object.values(ratings).sort((one, two) => two.value - one.value)[0];
  return rating ? ratingText(rating) : "";
}

export const whereabouts = ({ chair }: Person): string =>
  chair ? `at table ${chair.table}, as ${chair.color}` : "standing";

export function People({ visit }: { visit: Visit }) {
  const state = useStore(visit.store);
  const { room, people, unheard } = state;
  return (
    <ul className="rows people">
      {people.map((person) => {
        const { number, player, admin, muted } = person;
        const ignored = unheard.includes(number);
        const button = (label: string, onClick: () => void) => (
          <button
            type="button"
            className="quiet"
            aria-label={`${label}: ${player.name}`}
            onClick={onClick}
          >
            {label}
          </button>
        );
        const moderate = (label: string, action: Moderate["action"], question?: string) =>
          button(
            label,
            () =>
              (!question || confirm(question)) &&
              visit.send({ type: "moderate", person: number, action }),
          );
        return (
          <li key={number}>
            <div>
              <b>
                <bdi>{player.name}</bdi>
              </b>{" "}
              <small>{player.member ? shownRating(person, state) : "guest"}</small>
              <br />
              <small>
                {[
                  number === room?.you && "you",
                  admin && "admin",
                  muted && "muted",
                  whereabouts(person),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </div>
            {number !== room?.you && (
              <div>
                {button(ignored ? "Show chat" : "Hide chat", () =>
                  visit.store.setState({
                    unheard: ignored
                      ? unheard.filter((one) => one !== number)
                      : [...unheard, number],
                  }),
                )}
                {room?.may_moderate && (
                  <>
                    {muted ? moderate("Unmute", "unmute") : moderate("Mute", "mute")}
                    {moderate("Remove", "remove", `Keep ${player.name} out of this room for good?`)}
                    {!admin &&
                      moderate("Make admin", "hand_over", `Hand the room over to ${player.name}?`)}
                  </>
                )}
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
