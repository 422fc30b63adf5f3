import type { ComponentType } from "preact";
import { EditorPage } from "../editor/EditorPage";
import { LabPage } from "../lab/LabPage";
import { LobbyPage } from "../lobby/LobbyPage";
import { MatchPage } from "../match/MatchPage";
import { RatingsPage } from "../standings/RatingsPage";
import { TournamentPage } from "../standings/TournamentPage";
import { TournamentsPage } from "../standings/TournamentsPage";
import type { Route } from "./routes";

interface Page {
  name: string;
  Content: ComponentType<{ route: Route }>;
  /** Its link in the header, if it has one. */
  label?: string;
  /** Whether it needs house bots or the store, which a relay lacks. */
  notOnRelay?: boolean;
}

export const PAGES: Page[] = [
  { name: "", Content: LobbyPage, label: "Lobby" },
  { name: "match", Content: MatchPage },
  { name: "lab", Content: LabPage, label: "Lab", notOnRelay: true },
  { name: "editor", Content: EditorPage, label: "Map editor", notOnRelay: true },
  { name: "tournaments", Content: TournamentsPage, label: "Tournaments", notOnRelay: true },
  { name: "tournament", Content: TournamentPage, notOnRelay: true },
  { name: "ratings", Content: RatingsPage, label: "Ratings", notOnRelay: true },
];
