import { useEffect } from "react";
import { Link } from "wouter";
import { refreshMe, useMe } from "../accounts/me";
import { choiceOf, warnOfDrawnColours } from "../handsfree/clubErrands";
import { api } from "../infra/api";
import { CopyLink } from "../infra/Form";
import { Problem } from "../infra/Notice";
import { Challenges } from "../lobby/Challenges";
import { chosenGame } from "../lobby/GameChooser";
import { useLobby } from "../lobby/lobby";
import { useOccupation } from "../play/session";
import type { LichessLink } from "../protocol";
import { say, sayAfterwards } from "../voice/announcer";
import { useErrands } from "../voice/errands";
import { useManners } from "./calls";
import { useDesk } from "./desk";
import { clockOf, isOver, isPlayable, nameOf } from "./events";
import { useKey } from "./key";
import { revoke } from "./linking";
import { accept, decline, playTheAi, seek, stopWaiting, useWaiting } from "./starts";
import { holdStreams } from "./streams";

const ASK_AGAIN_MS = 2000;

/** The game that began while this tab was waiting for one. */
let sought: string | undefined;

useDesk.subscribe(({ games }, before) => {
  for (const [id, { copy, report }] of Object.entries(games)) {
    if (isOver(report)) continue;
    if (!before.games[id] && useWaiting.getState().waiting) {
      sought = id;
      stopWaiting(id);
    }
    if (copy && !before.games[id]?.copy)
      useLobby.setState({ found: { game: copy, sought: sought === id } });
  }
});

useManners.subscribe(({ quietUntil }, before) => {
  if (quietUntil > before.quietUntil) sayAfterwards("lichess has asked for a pause of one minute.");
});

/** The token serves only the member who linked it, and is revoked when they leave this browser. */
function useStreams(): void {
  const username = useKey(({ key }) => key?.username);
  const who = useMe(
    ({ welcome }) => welcome && (welcome.account?.member ? welcome.account.name : ""),
  );
  useEffect(() => {
    if (!username || who === undefined) return;
    // They may have signed in from another tab.
    if (!who)
      return void refreshMe().then(
        ({ account }) => (account?.member ? undefined : revoke()),
        () => {},
      );
    const stop = new AbortController();
    const check = () =>
      api<LichessLink>("/lichess/link").then(
        (link) =>
          stop.signal.aborted ||
          (link.username === username
            ? holdStreams(username, link.unfinished, stop.signal)
            : revoke()),
        () => stop.signal.aborted || setTimeout(check, ASK_AGAIN_MS),
      );
    void check();
    return () => stop.abort();
  }, [username, who]);
}

function LichessChallenges() {
  const { waiting } = useWaiting();
  const challenges = useDesk((desk) => desk.challenges);
  const agreed = challenges.find((one) => waiting?.agreed?.(one));
  useEffect(() => void (agreed && waiting && accept(agreed, waiting.mode)), [agreed?.id]);
  const all = challenges.filter(isPlayable).map((one) => ({
    id: one.id,
    from: nameOf(one.challenger ?? {}),
    choice: { mode: chosenGame().mode, clock: clockOf(one), rated: one.rated },
    answer: async (yes: boolean) => (yes ? accept(one, chosenGame().mode) : decline(one)),
  }));
  return <Challenges all={waiting ? [] : all} where=" on lichess" />;
}

/** On every page of a linked member's: the streams, and what has come of asking for a game. */
export function Desk() {
  useStreams();
  const { waiting, problem } = useWaiting();
  const playing = useOccupation(({ session }) => session !== undefined);
  const homeless = useDesk(
    ({ games }) =>
      Object.values(games).find(({ copy, report }) => !copy && !isOver(report))?.report.game,
  );
  const trouble = useKey((state) => state.problem);
  useErrands({
    find_game: (errand) => {
      if (errand.rival !== "lichess" || playing || useLobby.getState().roaming) return false;
      if (errand.level) return playTheAi(choiceOf(errand), errand.level);
      seek(choiceOf(errand));
      return warnOfDrawnColours(errand);
    },
    stop_looking: () => {
      if (!waiting) return false;
      stopWaiting();
      return say("You are no longer looking for a game.");
    },
  });
  return (
    <>
      {homeless && (
        <div className="notice">
          <span>A lichess game has begun.</span>
          <a href={`${useKey.getState().key?.url}/${homeless}`}>
            If it does not open here, play it on lichess.
          </a>
        </div>
      )}
      {waiting && (
        <div className="notice" role="status">
          <span>{waiting.text}</span>
          {waiting.link && <CopyLink label="lichess link" url={waiting.link} />}
          <button type="button" onClick={() => stopWaiting()}>
            Stop waiting
          </button>
        </div>
      )}
      {(problem ?? trouble) && (
        <div className="notice">
          <Problem>{problem ?? trouble ?? ""}</Problem>
          {!problem && <Link href="/lichess">Your lichess link</Link>}
          <button
            type="button"
            onClick={() => {
              stopWaiting();
              useKey.setState({ problem: null });
            }}
          >
            Dismiss
          </button>
        </div>
      )}
      {!playing && <LichessChallenges />}
    </>
  );
}
