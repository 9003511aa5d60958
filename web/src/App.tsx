import { MessageCircleQuestion, Settings } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, Route, Switch } from "wouter";
import { HelpSheet } from "./help/HelpSheet";
import { DeadEnd } from "./infra/Notice";
import { HomePage } from "./lobby/HomePage";
import { InvitePage } from "./lobby/InvitePage";
import { GamePage } from "./play/GamePage";
import { SettingsSheet } from "./settings/SettingsSheet";
import { useSettings } from "./settings/settings";
import icon from "./styles/icon.svg";
import { PracticePage } from "./voice/PracticePage";

export function App() {
  const [sheet, setSheet] = useState<"help" | "settings" | null>(null);
  const theme = useSettings((settings) => settings.theme);
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <>
      <header className="masthead">
        <Link href="/" className="brand">
          <img src={icon} alt="" />
          Parlor
        </Link>
        <button type="button" className="quiet" onClick={() => setSheet("help")}>
          <MessageCircleQuestion />
          What can I say?
        </button>
        <button
          type="button"
          className="quiet"
          aria-label="Settings"
          onClick={() => setSheet("settings")}
        >
          <Settings />
        </button>
      </header>
      <Switch>
        <Route path="/" component={HomePage} />
        <Route path="/practice" component={PracticePage} />
        <Route path="/invite/:id">{({ id }) => <InvitePage key={id} id={id} />}</Route>
        <Route path="/game/:id">{({ id }) => <GamePage key={id} id={id} />}</Route>
        <Route>
          <DeadEnd title="No such page">The address may be mistyped.</DeadEnd>
        </Route>
      </Switch>
      {sheet === "help" && <HelpSheet onClose={() => setSheet(null)} />}
      {sheet === "settings" && <SettingsSheet onClose={() => setSheet(null)} />}
    </>
  );
}
