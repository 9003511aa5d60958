import { createStore, type StoreApi } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { type Link, Socket } from "../infra/socket";
import { lichess } from "../lichess/lazy";
import { Session } from "../play/session";
import type {
  Chair,
  Color,
  Emoted,
  Person,
  Ping,
  Place,
  Proposal,
  RoomNews,
  RoomRequest,
  RoomSnapshot,
  RoomTable,
} from "../protocol";
import { other } from "../protocol";
import { say, sayAfterwards } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { refuse } from "../voice/errands";
import { type Seen, seenNow } from "../watch/seen";
import { STEP_MS, Trail } from "./trail";
import { Walker } from "./walker";

const LINES_KEPT = 100;
export const GESTURES: Record<Emoted["gesture"], string> = {
  wave: "waves",
  clap: "applauds",
  think: "ponders",
  bow: "bows",
};

type Stride = [person: number, x: number, z: number, heading: number, at: number];

export interface Table {
  number: number;
  seen?: Seen;
  proposal: Proposal | null;
}

export interface Remark {
  id: number;
  person: number;
  name: string;
  text: string;
  /** Something done, such as a wave or coming in, and not said. */
  deed?: Emoted["gesture"] | "door";
  at: number;
}

export interface RoomState {
  link: Link;
  room?: Omit<RoomSnapshot, "people" | "tables">;
  people: Person[];
  tables: Table[];
  /** The player's own games, by table. */
  sessions: Record<number, Session>;
  remarks: Remark[];
  /** People whose chat this player has chosen not to see. */
  unheard: number[];
  /** What this player has put on the wall. Without it, the admin's suggestion shows. */
  wall?: string;
  /** Where this tab was sitting before it was reloaded. */
  chair?: Chair | null;
}

export const me = ({ room, people }: RoomState): Person | undefined =>
  people.find(({ number }) => number === room?.you);
export const sitter = ({ people }: RoomState, table: number, color: Color): Person | undefined =>
  people.find(({ chair }) => chair?.table === table && chair.color === color);

export function isFree(state: RoomState, { table, color }: Chair): boolean {
  const seen = state.tables[table - 1]?.seen;
  return !sitter(state, table, color) && (!seen || seen.result !== null || seen.yours === color);
}

/** The first table that has an unfinished game of the player's on it. */
export const unfinishedAt = ({ tables }: RoomState): number | undefined =>
  tables.find(({ seen }) => seen?.yours && !seen.result)?.number;

const asTable = ({ number, sight, proposal }: RoomTable): Table => ({
  number,
  proposal,
  seen: sight ? seenNow(sight) : undefined,
});

/** The wall's choice lasts only as long as the tab, since the games and arenas that it names soon end. */
const storeFor = (room: string) =>
  createStore<RoomState>()(
    persist(
      (): RoomState => ({
        link: { state: "connecting" },
        people: [],
        tables: [],
        sessions: {},
        remarks: [],
        unheard: [],
      }),
      {
        name: `parlor.room.${room}`,
        storage: createJSONStorage(() => sessionStorage),
        partialize: (state) => ({
          wall: state.wall,
          chair: state.room ? me(state)?.chair : state.chair,
        }),
      },
    ),
  );

/** Being in a room. The 3D scene and the list are both views of this. */
export class Visit {
  readonly store: StoreApi<RoomState>;
  walker?: Walker;
  private readonly trails = new Map<number, Trail>();
  private readonly socket: Socket<RoomRequest, RoomNews>;
  private readonly ticker = setInterval(() => this.walker?.advance(performance.now()), STEP_MS);
  private remarks = 0;

  constructor(readonly id: string) {
    this.store = storeFor(id);
    this.socket = new Socket(
      `/ws/rooms/${encodeURIComponent(id)}`,
      (news) => this.receive(news),
      (link) => this.store.setState({ link }),
    );
  }

  send(request: RoomRequest): boolean {
    return this.socket.send(request);
  }

  placeOf(person: Person, now: number): Place {
    const own = person.number === this.store.getState().room?.you;
    return (
      (own ? this.walker?.place : this.trails.get(person.number)?.placeAt(now)) ?? person.place
    );
  }

  /** Walks there first. */
  sit(chair: Chair): void {
    const state = this.store.getState();
    const place = state.room?.plan.tables[chair.table - 1]?.[chair.color];
    if (!state.room || !place) return;
    if (me(state)?.chair) this.send({ type: "stand" });
    this.walker?.goTo(place, state.room.plan.reach / 2, () => this.send({ type: "sit", ...chair }));
  }

  close(): void {
    clearInterval(this.ticker);
    for (const session of Object.values(this.store.getState().sessions)) session.close();
    this.socket.close();
    this.store.setState({ people: [] }); // Somebody who has left has no chair to come back to.
  }

  private receive(news: Exclude<RoomNews, Ping>): void {
    const { people, tables, room } = this.store.getState();
    if (news.type === "steps") {
      for (const [person, x, z, heading, at] of news.steps as Stride[])
        this.trails.get(person)?.add({ x, z, heading, at }, performance.now());
      return;
    }
    if (news.type === "room") this.enter(news);
    else if (news.type === "person") this.meet(news);
    else if (news.type === "table")
      this.store.setState({ tables: tables.with(news.number - 1, asTable(news)) });
    else if (news.type === "suggested")
      this.store.setState({ room: room && { ...room, wall: news.wall } });
    else if (news.type === "said") this.note(news.person, news.text);
    else if (news.type === "emoted") this.note(news.person, GESTURES[news.gesture], news.gesture);
    else if (news.type === "rendezvous")
      lichess()
        .then(({ meet }) => meet(news))
        .catch(({ message }: Error) => refuse(message));
    else if (news.type === "refusal") refuse(news.reason);
    else {
      this.note(news.person, "has left", "door");
      this.trails.delete(news.person);
      this.store.setState({ people: people.filter(({ number }) => number !== news.person) });
    }
    this.followGames();
  }

  private enter({ people, tables, ...room }: RoomSnapshot): void {
    const before = this.store.getState();
    const chair = before.room ? me(before)?.chair : before.chair;
    // The scene is built again only for a new plan.
    const plan =
      before.room?.plan.tables.length === room.plan.tables.length ? before.room.plan : room.plan;
    this.trails.clear();
    for (const person of people) this.trails.set(person.number, new Trail(person.place));
    // A server that has started afresh numbers people afresh.
    const hidden = before.people.filter(({ number }) => before.unheard.includes(number));
    const unheard = people
      .filter(({ player }) => hidden.some((one) => one.player.name === player.name))
      .map(({ number }) => number);
    this.store.setState({ room: { ...room, plan }, people, unheard, tables: tables.map(asTable) });
    const own = me(this.store.getState()) as Person;
    const others = () =>
      this.store
        .getState()
        .people.filter((one) => one.number !== room.you && !one.chair)
        .map((one) => this.placeOf(one, performance.now()));
    this.walker = new Walker(own.place, plan, others, (step) =>
      this.send({ type: "step", ...step }),
    );
    this.walker.seated = own.chair !== null;
    if (chair && !own.chair) this.sit(chair); // The connection was lost, and the chair with it.
    const at = (chair?.table ?? 0) - 1;
    if (before.tables[at]?.proposal && !tables[at]?.proposal && !tables[at]?.sight)
      sayAfterwards("The proposal at your table has lapsed.");
    if (!before.room && isByEar())
      say(`You are in ${room.settings.name}. Ask who is here, or sit at a table.`);
  }

  private meet(person: Person): void {
    const { people, room } = this.store.getState();
    const place = people.findIndex(({ number }) => number === person.number);
    const { chair } = people[place] ?? {};
    this.trails.set(person.number, new Trail(person.place));
    this.store.setState({ people: place < 0 ? [...people, person] : people.with(place, person) });
    if (place < 0) this.note(person.number, "has come in", "door");
    const state = this.store.getState();
    const own = me(state)?.chair;
    if (person.number !== room?.you && own && isByEar()) {
      const [was, is] = [chair, person.chair].map((one) => one?.table === own.table);
      if (was !== is)
        sayAfterwards(
          `${person.player.name} ${is ? "sits down opposite you" : "leaves your table"}.`,
        );
    }
    if (person.number !== room?.you || !this.walker) return;
    this.walker.place = person.place;
    this.walker.seated = person.chair !== null;
    if (isByEar() && chair?.table !== person.chair?.table) {
      const opposite = own && sitter(state, own.table, other(own.color));
      const company = opposite ? ` ${opposite.player.name} is opposite you.` : "";
      say(own ? `You sit at table ${own.table}, as ${own.color}.${company}` : "You stand up.");
    }
  }

  private note(person: number, text: string, deed?: Remark["deed"]): void {
    const state = this.store.getState();
    const name = state.people.find(({ number }) => number === person)?.player.name;
    if (name === undefined || state.unheard.includes(person)) return;
    const remark = { id: this.remarks++, person, name, text, deed, at: performance.now() };
    this.store.setState({ remarks: [...state.remarks.slice(1 - LINES_KEPT), remark] });
    // Nothing talks over a game that the player is sitting at.
    const seen = state.tables[(me(state)?.chair?.table ?? 0) - 1]?.seen;
    if (isByEar() && person !== state.room?.you && !(seen && !seen.result))
      sayAfterwards(deed ? `${name} ${text}.` : `${name} says: ${text}`);
  }

  /** Each of the player's games stays connected wherever they walk, and only the one they sit at listens. */
  private followGames(): void {
    const state = this.store.getState();
    const sessions: RoomState["sessions"] = {};
    for (const { number, seen } of state.tables) {
      const elsewhere = me(state)?.chair?.table === number ? undefined : `Table ${number}`;
      const open = state.sessions[number];
      if (open && open.id !== seen?.game) open.close();
      if (!seen?.yours) continue;
      const session = open?.id === seen.game ? open : new Session(seen.game, elsewhere);
      session.beElsewhere(elsewhere);
      sessions[number] = session;
    }
    this.store.setState({ sessions });
  }
}
