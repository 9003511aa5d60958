import { Link, useLocation } from "wouter";
import { useGuest } from "../accounts/guest";
import { RecentGames } from "../archive/RecentGames";
import { api, useAction } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { GameLink, Invite } from "../protocol";
import { useSettings } from "../settings/settings";
import { GameChooser } from "./GameChooser";

export function HomePage() {
  const [, navigate] = useLocation();
  const guest = useGuest();
  const { busy, error, run } = useAction();

  async function start(withFriend: boolean): Promise<void> {
    await guest.signIn();
    const { game } = useSettings.getState();
    if (withFriend) navigate(`/invite/${(await api<Invite>("/invites", "POST", game)).id}`);
    else navigate(`/game/${(await api<GameLink>("/computer-games", "POST", game)).game}`);
  }

  return (
    <main className="home">
      <section className="welcome">
        <h1>
          Chess, <em>out loud.</em>
        </h1>
        <p>
          Say your move and it is played, with a board or blindfold. Your opponent gets the move and
          never your voice.
        </p>
        <ul className="sayings" aria-label="Things you can say">
          <li>“knight to f3”</li>
          <li>“bishop takes knight”</li>
          <li>“castle kingside”</li>
        </ul>
        <Link href="/practice">Try your microphone first</Link>
      </section>
      <form
        className="card"
        aria-label="New game"
        onSubmit={(event) => {
          event.preventDefault();
          const { submitter } = event.nativeEvent as SubmitEvent;
          run(() => start(submitter?.getAttribute("name") === "friend"));
        }}
      >
        {guest.field}
        <GameChooser />
        <Problem>{error}</Problem>
        <div className="buttons">
          <button type="submit" className="primary" disabled={busy}>
            Play the computer
          </button>
          <button type="submit" name="friend" disabled={busy}>
            Invite a friend
          </button>
        </div>
      </form>
      {guest.known && <RecentGames />}
    </main>
  );
}
