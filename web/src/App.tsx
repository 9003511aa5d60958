import { lazy, Suspense, useEffect } from "react";
import { Route, Switch } from "wouter";
import { AccountPage } from "./accounts/AccountPage";
import { ClerkPage } from "./accounts/ClerkPage";
import { DoorPage } from "./accounts/Door";
import { refreshMe, useMe } from "./accounts/me";
import { TicketPage } from "./accounts/TicketPage";
import { AdminPage } from "./admin/AdminPage";
import { ArchivePage } from "./archive/ArchivePage";
import { ImportedGamePage } from "./archive/ImportedGamePage";
import { ArenaPage } from "./arena/ArenaPage";
import { ArenasPage } from "./arena/ArenasPage";
import { DrillPage } from "./drills/DrillPage";
import { DrillsPage } from "./drills/DrillsPage";
import { HandsFree } from "./handsfree/HandsFree";
import { DeadEnd, Loading } from "./infra/Notice";
import { Offline, useOutageAloud } from "./infra/Offline";
import { clubAnswers, pause } from "./infra/outage";
import { useArrival } from "./infra/useArrival";
import { HomePage } from "./lobby/HomePage";
import { InvitePage } from "./lobby/InvitePage";
import { SeekingSheet } from "./lobby/Pools";
import { Summons } from "./lobby/Summons";
import { Masthead } from "./Masthead";
import { GamePage } from "./play/GamePage";
import { Leaving } from "./play/Leaving";
import type { Welcome } from "./protocol";
import { RoomsPage } from "./room/RoomsPage";
import { useSettings } from "./settings/settings";
import { LeaderboardPage } from "./standings/LeaderboardPage";
import { ProfilePage } from "./standings/ProfilePage";
import { LiveRegion } from "./voice/LiveRegion";
import { PracticePage } from "./voice/PracticePage";
import { LivePage } from "./watch/LivePage";
import { WatchPage } from "./watch/WatchPage";

const LichessPage = lazy(() => import("./lichess/LichessPage"));
const PuzzlesPage = lazy(() => import("./lichess/PuzzlesPage"));
const TvPage = lazy(() => import("./lichess/TvPage"));
const RoomPage = lazy(() => import("./room/RoomPage"));

const RETRY_MS = 700;

function Pages({ welcome }: { welcome: Welcome }) {
  return (
    <Switch>
      <Route path="/" component={HomePage} />
      <Route path="/practice" component={PracticePage} />
      <Route path="/invite/:id">{({ id }) => <InvitePage key={id} id={id} />}</Route>
      <Route path="/game/:id">{({ id }) => <GamePage key={id} id={id} />}</Route>
      <Route path="/drills" component={DrillsPage} />
      <Route path="/drills/:drill">{({ drill }) => <DrillPage key={drill} drill={drill} />}</Route>
      <Route path="/arenas" component={ArenasPage} />
      <Route path="/arena/:id">{({ id }) => <ArenaPage key={id} id={id} />}</Route>
      <Route path="/watch" component={LivePage} />
      <Route path="/watch/:id">{({ id }) => <WatchPage key={id} id={id} />}</Route>
      <Route path="/lichess" component={LichessPage} />
      <Route path="/puzzles" component={PuzzlesPage} />
      <Route path="/tv" component={TvPage} />
      <Route path="/rooms" component={RoomsPage} />
      <Route path="/room/:id">{({ id }) => <RoomPage key={id} id={id} />}</Route>
      <Route path="/archive" component={ArchivePage} />
      <Route path="/archive/:id">{({ id }) => <ImportedGamePage key={id} id={id} />}</Route>
      <Route path="/leaderboard" component={LeaderboardPage} />
      <Route path="/member" component={ProfilePage} />
      <Route path="/join">
        <DoorPage key="join" joining />
      </Route>
      <Route path="/sign-in">
        <DoorPage key="sign-in" />
      </Route>
      {welcome.clerk && (
        <Route path="/sign-in/clerk">
          <ClerkPage site={welcome.clerk} />
        </Route>
      )}
      <Route path="/ticket" component={TicketPage} />
      <Route path="/account" component={AccountPage} />
      <Route path="/admin" component={AdminPage} />
      <Route>
        <DeadEnd title="No such page">The address may be mistyped.</DeadEnd>
      </Route>
    </Switch>
  );
}

function greet(): void {
  refreshMe().catch(() => {
    useMe.setState({ unanswered: true });
    void pause(RETRY_MS).then(clubAnswers).then(greet);
  });
}

export function App() {
  const { welcome, unanswered } = useMe();
  const { theme, board, pieces, high_contrast } = useSettings();
  useEffect(greet, []);
  useOutageAloud();
  useArrival();
  useEffect(() => {
    Object.assign(document.documentElement.dataset, {
      theme,
      board,
      pieces,
      contrast: high_contrast,
    });
  }, [theme, board, pieces, high_contrast]);
  return (
    <>
      <Masthead />
      <Summons />
      {welcome ? (
        <Suspense fallback={<Loading what="Opening the door" />}>
          <Pages welcome={welcome} />
        </Suspense>
      ) : (
        <Loading
          what={unanswered ? "The club is not answering. Still trying" : "Opening the club"}
        />
      )}
      <Offline />
      <Leaving />
      <SeekingSheet />
      <HandsFree />
      <LiveRegion />
    </>
  );
}
