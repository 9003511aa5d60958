import { useStore } from "zustand";
import { LevelChooser } from "../bots/LevelChooser";
import { choiceOf } from "../handsfree/clubErrands";
import { useSpokenQuestion } from "../handsfree/concierge";
import { api, useAction, useFetched } from "../infra/api";
import { Problem } from "../infra/Notice";
import { chosenGame, GameChooser } from "../lobby/GameChooser";
import { playTheComputer, useLobby } from "../lobby/lobby";
import { describeChoice, sayChoice } from "../lobby/terms";
import { type Advert, type Chair, type GameChoice, other } from "../protocol";
import { say } from "../voice/announcer";
import { useErrands } from "../voice/errands";
import { sitter, type Visit } from "./visit";

/** How somebody who is sitting at a free table gets a game on it. */
export function useAgreement(visit: Visit, chair: Chair) {
  const state = useStore(visit.store);
  const opposite = sitter(state, chair.table, other(chair.color));
  const { proposal, seen } = state.tables[chair.table - 1] ?? {};
  const theirs = proposal?.by !== chair.color ? proposal?.choice : undefined;
  const here = (choice: GameChoice): GameChoice => ({
    ...choice,
    color: chair.color,
    watchable: true,
  });
  const propose = (choice: GameChoice) => visit.send({ type: "propose", choice });
  const inviteTheComputer = (choice: GameChoice, level?: number) =>
    playTheComputer(here(choice), level);
  const advertise = (choice: GameChoice) => api("/adverts", "POST", here(choice));

  useSpokenQuestion(
    theirs && `${opposite?.player.name} proposes ${sayChoice(theirs)}. Do you agree?`,
    (yes) => (yes && theirs ? propose(theirs) : say("Say play, and the game that you would like.")),
  );
  useErrands({
    find_game: async (errand) => {
      const choice = choiceOf(errand);
      if ((seen && !seen.result) || errand.rival === "lichess") return false;
      if (errand.rival && opposite) return say(`${opposite.player.name} is sitting opposite you.`);
      if (errand.rival) return inviteTheComputer(choice, errand.level ?? undefined);
      await (opposite ? propose(choice) : advertise(choice));
      say(`${opposite ? "You propose" : "Your seat is advertised"}: ${sayChoice(choice)}.`);
    },
  });
  return {
    opposite,
    theirs,
    mine: theirs ? undefined : proposal?.choice,
    propose,
    inviteTheComputer,
    advertise,
  };
}

export function Agreement({
  opposite,
  theirs,
  mine,
  propose,
  inviteTheComputer,
  advertise,
}: ReturnType<typeof useAgreement>) {
  const { busy, error, run } = useAction();
  const { data: adverts, reload } = useFetched<Advert[]>(
    "/adverts",
    useLobby((lobby) => lobby.crowd?.adverts_version),
  );
  const advert = adverts?.find(({ yours }) => yours);
  return (
    <div className="card agreement">
      {theirs && (
        <div className="question">
          <p>
            <bdi>{opposite?.player.name}</bdi> proposes {describeChoice(theirs)}
          </p>
          <button type="button" className="primary" onClick={() => propose(theirs)}>
            Agree
          </button>
        </div>
      )}
      <GameChooser atATable />
      {mine && <p className="notice">You propose {describeChoice(mine)}.</p>}
      <Problem>{error}</Problem>
      {opposite ? (
        <button
          type="button"
          className={theirs ? "" : "primary"}
          onClick={() => propose(chosenGame())}
        >
          Propose this game
        </button>
      ) : (
        <>
          <p className="hint">The chair opposite is empty. Wait for somebody, or:</p>
          <LevelChooser />
          <button
            type="button"
            className="primary"
            disabled={busy}
            onClick={() => run(() => inviteTheComputer(chosenGame()))}
          >
            Invite the computer
          </button>
          <button
            type="button"
            disabled={busy}
            onClick={() =>
              run(() =>
                (advert ? api(`/adverts/${advert.id}`, "DELETE") : advertise(chosenGame())).then(
                  reload,
                ),
              )
            }
          >
            {advert ? "Withdraw your advert" : "Post the seat as an advert"}
          </button>
        </>
      )}
    </div>
  );
}
