import { CircleUser, Library, MessageCircleQuestion, Settings, Trophy } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useAccount } from "./accounts/me";
import { HandsFreeLamp } from "./handsfree/HandsFree";
import { HelpSheet } from "./help/HelpSheet";
import { SettingsSheet } from "./settings/SettingsSheet";
import icon from "./styles/icon.svg";

export function Masthead() {
  const [sheet, setSheet] = useState<"help" | "settings" | null>(null);
  const account = useAccount();
  const links = [
    ["/archive", Library, "Games"],
    ["/leaderboard", Trophy, "Leaderboard"],
    account
      ? (["/account", CircleUser, account.name] as const)
      : (["/sign-in", CircleUser, "Sign in"] as const),
  ] as const;
  return (
    <header className="masthead">
      <Link href="/" className="brand">
        <img src={icon} alt="" />
        Parlor
      </Link>
      <HandsFreeLamp />
      <nav aria-label="The club">
        {links.map(([href, Icon, label]) => (
          <Link key={href} href={href} className="button quiet">
            <Icon />
            <bdi>{label}</bdi>
          </Link>
        ))}
        {account && !account.member && (
          <Link href="/join" className="button quiet join">
            Join
          </Link>
        )}
        <button type="button" className="quiet" onClick={() => setSheet("help")}>
          <MessageCircleQuestion />
          <bdi>What can I say?</bdi>
        </button>
        <button
          type="button"
          className="quiet"
          aria-label="Settings"
          onClick={() => setSheet("settings")}
        >
          <Settings />
        </button>
      </nav>
      {sheet === "help" && <HelpSheet onClose={() => setSheet(null)} />}
      {sheet === "settings" && <SettingsSheet onClose={() => setSheet(null)} />}
    </header>
  );
}
