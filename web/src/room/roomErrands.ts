import { COLORS } from "../protocol";
import { say } from "../voice/announcer";
import { type Runners, refuse } from "../voice/errands";
import { whereabouts } from "./People";
import { isFree, me, sitter, unfinishedAt, type Visit } from "./visit";

const PEOPLE_A_PART = 3;

export function roomErrands(visit: Visit): Runners {
  const now = () => visit.store.getState();
  /** Leaving the room would lose a game that is still on a table. */
  const stay = () => {
    const table = unfinishedAt(now());
    return table !== undefined && refuse(`You have a game to finish at table ${table}.`);
  };
  return {
    go_home: stay,
    drill: stay,
    puzzles: stay,
    keep_score: stay,
    enter_room: () => say("You are in a room."),
    find_game: () => !me(now())?.chair && stay(),
    who: () => {
      const others = now().people.filter((person) => person !== me(now()));
      const named = others.map((person) => `${person.player.name}, ${whereabouts(person)}.`);
      const parts = named.flatMap((_, n) =>
        n % PEOPLE_A_PART ? [] : [named.slice(n, n + PEOPLE_A_PART).join(" ")],
      );
      say(...(parts.length > 0 ? parts : ["You are alone here."]));
    },
    sit: ({ number, color }) => {
      const state = now();
      if (number !== null && !state.tables[number - 1])
        return refuse(`This room has ${state.tables.length} tables.`);
      const own = me(state)?.chair;
      if (own && (number ?? own.table) === own.table && (color ?? own.color) === own.color)
        return say(`You are at table ${own.table}, as ${own.color}.`);
      // With no table named: the player's own game, or else somebody who is waiting.
      const appeal = (table: number) =>
        2 * Number(table in state.sessions) +
        Number(COLORS.some((side) => sitter(state, table, side)));
      const [chair] = state.tables
        .flatMap((table) => COLORS.map((side) => ({ table: table.number, color: side })))
        .filter(
          (one) =>
            (number ?? one.table) === one.table &&
            (color ?? one.color) === one.color &&
            isFree(state, one),
        )
        .sort((one, two) => appeal(two.table) - appeal(one.table));
      return chair ? visit.sit(chair) : refuse("There is no such chair free.");
    },
    stand: () =>
      me(now())?.chair ? void visit.send({ type: "stand" }) : refuse("You are standing."),
    watch: ({ number }) => {
      const table = now().tables[(number ?? 0) - 1];
      if (!table) return refuse(`This room has ${now().tables.length} tables.`);
      visit.store.setState({ wall: `table:${number}` });
      if (!table.seen) say(`Nobody is playing at table ${number} yet.`);
    },
    help: () =>
      say(
        "You can say: who is here, sit at table two, stand up, watch table three, or go home.",
        "At a table, say play, and the game that you would like.",
      ),
  };
}
