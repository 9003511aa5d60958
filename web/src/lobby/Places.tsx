import { Armchair, Brain, Eye, Globe, Swords, Tv } from "lucide-react";
import { Link } from "wouter";

const PLACES = [
  ["/rooms", Armchair, "Rooms"],
  ["/arenas", Swords, "Arenas"],
  ["/watch", Eye, "Watch"],
  ["/drills", Brain, "Drills"],
  ["/lichess", Globe, "lichess"],
  ["/tv", Tv, "TV"],
] as const;

export function Places() {
  return (
    <nav className="places" aria-label="Around the club">
      {PLACES.map(([href, Icon, name]) => (
        <Link key={href} href={href} className="button">
          <Icon />
          {name}
        </Link>
      ))}
    </nav>
  );
}
