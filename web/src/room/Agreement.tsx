import { Suspense, useState } from "react";
import { useStore } from "zustand";
import { LevelChooser } from "../bots/LevelChooser";
import { choiceOf, warnOfDrawnColours } from "../handsfree/clubErrands";
import { useSpokenQuestion } from "../handsfree/concierge";
import { api, useAction } from "../infra/api";
import { Problem } from "../infra/Notice";
import { Sheet } from "../infra/Sheet";
import { NOT_LINKED, useKey } from "../lichess/key";
import { Ways } from "../lichess/lazy";
import { whyNot } from "../lichess/speeds";
import { chosenGame, GameChooser } from "../lobby/GameChooser";
import { playTheComputer, useAdverts } from "../lobby/lobby";
import { describeChoice, sayChoice } from "../lobby/terms";
import { type Chair, type GameChoice, other } from "../protocol";
import { say } from "../voice/announcer";
import { refuse, useErrands } from "../voice/errands";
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
  const where = proposal?.on_lichess ? ", on lichess" : "";
  const propose = (choice: GameChoice, on_lichess = false) => {
    const reason = on_lichess && (useKey.getState().key ? whyNot("challenge", choice) : NOT_LINKED);
    if (reason) refuse(reason);
    return !reason && visit.send({ type: "propose", choice, on_lichess });
  };
  const agree = () => theirs && propose(theirs, proposal?.on_lichess);
  const drop = () => visit.send({ type: "drop_proposal" });
  const inviteTheComputer = (choice: GameChoice, level?: number) =>
    playTheComputer(here(choice), level);
  const advertise = (choice: GameChoice) => api("/adverts", "POST", here(choice));

  useSpokenQuestion(
    theirs && `${opposite?.player.name} proposes ${sayChoice(theirs)}${where}. Do you agree?`,
    (yes) => (yes ? agree() : drop() && say("Say play, and the game that you would like.")),
  );
  useErrands({
    stop_looking: () =>
      Boolean(proposal) && void (drop() && say(theirs ? "Declined." : "You withdraw it.")),
    find_game: async (errand) => {
      const choice = choiceOf(errand);
      if (seen && !seen.result) return false;
      if (errand.color && errand.color !== chair.color)
        return refuse(
          `Your chair plays ${chair.color}. To change, say: sit at table ${chair.table} as ${errand.color}.`,
        );
      if (errand.rival === "lichess")
        return (
          Boolean(opposite) &&
          void (propose(choice, true) && say(`You propose: ${sayChoice(choice)}, on lichess.`))
        );
      if (errand.rival && opposite) return say(`${opposite.player.name} is sitting opposite you.`);
      if (errand.rival) return inviteTheComputer(choice, errand.level ?? undefined);
      await (opposite ? propose(choice) : advertise(choice));
      say(`${opposite ? "You propose" : "Your seat is advertised"}: ${sayChoice(choice)}.`);
      if (!opposite) warnOfDrawnColours(errand);
    },
  });
  return {
    opposite,
    theirs,
    mine: theirs ? undefined : proposal?.choice,
    where,
    agree,
    drop,
    propose,
    inviteTheComputer,
    advertise,
  };
}

export function Agreement({
  opposite,
  theirs,
  mine,
  where,
  agree,
  drop,
  propose,
  inviteTheComputer,
  advertise,
}: ReturnType<typeof useAgreement>) {
  const { busy, error, run } = useAction();
  const { data: adverts, reload } = useAdverts();
  const linked = useKey(({ key }) => key !== null);
  const [asking, setAsking] = useState(false);
  const advert = adverts?.find(({ yours }) => yours);
  return (
    <div className="card agreement">
      {theirs && (
        <div className="question">
          <p>
            <bdi>{opposite?.player.name}</bdi> proposes {describeChoice(theirs) + where}
          </p>
          <button type="button" className="primary" onClick={agree}>
            Agree
          </button>
          <button type="button" onClick={drop}>
            Decline
          </button>
        </div>
      )}
      <GameChooser atATable />
      {mine && (
        <p className="notice">
          <span>You propose {describeChoice(mine) + where}.</span>
          <button type="button" onClick={drop}>
            Withdraw
          </button>
        </p>
      )}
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
      {linked && (
        <button
          type="button"
          onClick={() => (opposite ? propose(chosenGame(), true) : setAsking(true))}
        >
          {opposite ? "Propose it on lichess" : "Play on lichess"}
        </button>
      )}
      {asking && (
        <Sheet title="Play on lichess" onClose={() => setAsking(false)}>
          <Suspense>
            <Ways onAsked={() => setAsking(false)} />
          </Suspense>
        </Sheet>
      )}
    </div>
  );
}
