import { Ear } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { Door } from "../accounts/Door";
import { useGuest } from "../accounts/guest";
import { useMe } from "../accounts/me";
import { RecentGames, UnfinishedGame } from "../archive/GameRows";
import { LevelChooser } from "../bots/LevelChooser";
import { turnOnHandsFree } from "../handsfree/HandsFree";
import { api, useAction, useFetched } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { GamePage, Invite } from "../protocol";
import { useAttention } from "../voice/attention";
import { Adverts } from "./Adverts";
import { ChallengeSheet } from "./ChallengeSheet";
import { chosenGame, GameChooser } from "./GameChooser";
import { playTheComputer, seek } from "./lobby";
import { Places } from "./Places";
import { Pools } from "./Pools";
import { RealBoardSheet } from "./RealBoardSheet";

function Welcome({ first, children }: { first?: ReactNode; children?: ReactNode }) {
  return (
    <section className="welcome">
      {first}
      <h1>
        Chess, <em>out loud.</em>
      </h1>
      <p>
        Say your move and it is played, with a board or blindfold. Your opponent gets the move and
        never your voice.
      </p>
      <Problem>
        {location.search === "?error=signin"
          ? "Signing in with Steam did not work. Try again."
          : undefined}
      </Problem>
      <ul className="sayings" aria-label="Things you can say">
        <li>“knight to f3”</li>
        <li>“bishop takes knight”</li>
        <li>“castle kingside”</li>
      </ul>
      <div className="ways">
        {children}
        <Link href="/practice">Try your microphone first</Link>
      </div>
    </section>
  );
}

export function HomePage() {
  const [, navigate] = useLocation();
  const { welcome } = useMe();
  const guest = useGuest();
  const { busy, error, run } = useAction();
  const [sheet, setSheet] = useState<"challenge" | "real board">();
  const handsFree = useAttention((attention) => attention.handsFree);
  const account = welcome?.account;
  const games = useFetched<GamePage>(account ? "/games" : null, account?.name);

  async function start(how: string | null | undefined): Promise<void> {
    await guest.comeIn();
    if (how === "advert") await api("/adverts", "POST", chosenGame());
    else if (how === "friend")
      navigate(`/invite/${(await api<Invite>("/invites", "POST", chosenGame())).id}`);
    else navigate(`/game/${await playTheComputer(chosenGame())}`);
  }

  if (!account && !welcome?.guests) {
    return (
      <main className="home">
        <Welcome />
        <section className="card">
          <Door />
        </section>
      </main>
    );
  }
  return (
    <main className="home">
      <Welcome first={<UnfinishedGame games={games.data?.games} />}>
        <button
          type="button"
          disabled={handsFree}
          onClick={() => run(() => guest.comeIn().then(turnOnHandsFree))}
        >
          <Ear /> {handsFree ? "Hands-free is on" : "Play hands-free"}
        </button>
      </Welcome>
      <form
        className="card"
        aria-label="New game"
        onSubmit={(event) => {
          event.preventDefault();
          const { submitter } = event.nativeEvent as SubmitEvent;
          run(() => start(submitter?.getAttribute("name")));
        }}
      >
        {guest.field}
        <GameChooser />
        <LevelChooser />
        <Problem>{error}</Problem>
        <div className="buttons start">
          <button type="submit" className="primary" disabled={busy}>
            Play the computer
          </button>
          <button type="submit" name="friend" disabled={busy}>
            Invite a friend
          </button>
        </div>
        <div className="buttons">
          <button type="submit" name="advert" className="quiet" disabled={busy}>
            Post an advert
          </button>
          <button type="button" className="quiet" onClick={() => setSheet("real board")}>
            Real board
          </button>
          {account?.member && (
            <button type="button" className="quiet" onClick={() => setSheet("challenge")}>
              Challenge a member
            </button>
          )}
        </div>
      </form>
      <div className="company">
        <Places />
        <Pools onChoose={({ name }) => run(() => guest.comeIn().then(() => seek([name])))} />
        <Adverts comeIn={guest.comeIn} />
        <RecentGames {...games} />
      </div>
      {sheet === "challenge" && <ChallengeSheet onClose={() => setSheet(undefined)} />}
      {sheet === "real board" && (
        <RealBoardSheet comeIn={guest.comeIn} onClose={() => setSheet(undefined)} />
      )}
    </main>
  );
}
