import { navigate } from "wouter/use-browser-location";
import { useMe } from "../accounts/me";
import { api } from "../infra/api";
import { NOT_LINKED } from "../lichess/key";
import { choose, chosenGame } from "../lobby/GameChooser";
import { playTheComputer, seek, useLobby } from "../lobby/lobby";
import { describeClock, sayChoice } from "../lobby/terms";
import type { Advert, Errand, GameChoice, GameLink, ListedRoom, Minutes } from "../protocol";
import { say, sayAfterwards } from "../voice/announcer";
import type { Runners } from "../voice/errands";

export const WHAT_TO_SAY = [
  "To find a game, say play, and then easy or blindfold, and the minutes. Or say: play the computer, level three.",
  "You can also say: keep score, drills, go to the room, join the arena, faster, slower, or stop listening.",
];
const DRILLS = { colours: "colours", routes: "routes", follow: "follow", mate: "mate_in_one" };

function clockOf({ minutes, increment }: Errand, otherwise: Minutes | null): Minutes | null {
  if (minutes === null) return otherwise;
  return minutes || increment ? { base_s: 60 * minutes, increment_s: increment ?? 0 } : null;
}

/** What was said, and for the rest what the front page shows. */
export function choiceOf(errand: Errand, usual = chosenGame()): GameChoice {
  return {
    ...usual,
    mode: errand.mode ?? usual.mode,
    clock: clockOf(errand, usual.clock),
    color: errand.color ?? usual.color,
    rated: errand.rated ?? usual.rated,
  };
}

/** Pools, adverts and lichess's seeks all draw them. */
export const warnOfDrawnColours = ({ color }: Errand): void =>
  void (
    color && sayAfterwards(`Against a stranger the colours are drawn, so you may not be ${color}.`)
  );

async function findAPerson(choice: GameChoice, mayBeRated: boolean): Promise<void> {
  const alike = ({ mode, clock }: Pick<GameChoice, "mode" | "clock">) =>
    mode === choice.mode && describeClock(clock) === describeClock(choice.clock);
  const pool = mayBeRated && useLobby.getState().crowd?.pools.find(alike);
  if (pool) {
    seek([pool.name]);
    const rated = useMe.getState().welcome?.account?.member ? ", rated against a member" : "";
    return say(`Looking for a game: ${sayChoice({ mode: pool.mode, clock: pool.clock })}${rated}.`);
  }
  const adverts = await api<Advert[]>("/adverts");
  const open = adverts.find(
    (one) => !one.yours && alike(one.choice) && one.choice.rated === choice.rated,
  );
  if (open)
    return navigate(`/game/${(await api<GameLink>(`/adverts/${open.id}/join`, "POST")).game}`);
  say(`Your advert is up: ${sayChoice((await api<Advert>("/adverts", "POST", choice)).choice)}.`);
}

async function findGame(errand: Errand): Promise<void> {
  if (errand.rival === "lichess") throw new Error(NOT_LINKED);
  const choice = choiceOf(errand);
  if (errand.rival === "computer")
    return navigate(`/game/${await playTheComputer(choice, errand.level ?? undefined)}`);
  await findAPerson(choice, errand.rated !== false);
  warnOfDrawnColours(errand);
}

async function stopLooking(): Promise<void> {
  seek([]);
  const own = (await api<Advert[]>("/adverts")).find(({ yours }) => yours);
  if (own) await api(`/adverts/${own.id}`, "DELETE");
  say("You are no longer looking for a game.");
}

async function enterRoom(): Promise<void> {
  const [fullest] = (await api<ListedRoom[]>("/rooms")).filter(
    ({ people, settings }) => people < settings.capacity,
  );
  navigate(
    `/room/${(fullest ?? (await api<ListedRoom>("/rooms", "POST", { name: "The club room" }))).id}`,
  );
}

export const CLUB_ERRANDS: Runners = {
  find_game: findGame,
  stop_looking: stopLooking,
  enter_room: enterRoom,
  keep_score: async (errand) => {
    const { game } = await api<GameLink>("/real-board-games", "POST", {
      clock: clockOf(errand, chosenGame().clock),
    });
    navigate(`/game/${game}`);
  },
  drill: ({ drill, number }) => {
    navigate(
      drill
        ? `/drills/${drill === "mate" && number === 2 ? "mate_in_two" : DRILLS[drill]}`
        : "/drills",
    );
    if (!drill)
      say(
        "Which drill? Square colours, knight routes, follow a game, mate in one, or mate in two.",
      );
  },
  puzzles: ({ mode }) => {
    if (mode) choose({ mode });
    navigate("/puzzles");
  },
  go_home: () => {
    navigate("/");
    say("You are on the front page.");
  },
  accept_challenge: () => say("Nobody has challenged you."),
  decline_challenge: () => say("Nobody has challenged you."),
  help: () => say(...WHAT_TO_SAY),
};
