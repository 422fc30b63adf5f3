import folders from "games:pages.ts";
import { computed } from "@preact/signals";
import { HistoryPage } from "../history/HistoryPage";
import { LobbyPage } from "../lobby/LobbyPage";
import { MatchPage } from "../match/MatchPage";
import { gameInfo, isOperator, isStaff } from "../protocol/session";
import { lazy } from "../ui/lazy";
import type { Page } from "./routes";

const Admin = lazy(async () => (await import("../admin/AdminPage")).AdminPage);
const Analysis = lazy(async () => (await import("../analysis/AnalysisPage")).AnalysisPage);
const Devices = lazy(async () => (await import("../players/DevicesPage")).DevicesPage);
const Lab = lazy(async () => (await import("../lab/LabPage")).LabPage);
const Link = lazy(async () => (await import("../players/LinkPage")).LinkPage);
const Player = lazy(async () => (await import("../players/PlayerPage")).PlayerPage);
const Projector = lazy(async () => (await import("../contests/ProjectorPage")).ProjectorPage);
const Ratings = lazy(async () => (await import("../standings/RatingsPage")).RatingsPage);
const Tournament = lazy(async () => (await import("../standings/TournamentPage")).TournamentPage);
const Tournaments = lazy(
  async () => (await import("../standings/TournamentsPage")).TournamentsPage,
);

/** A game adds pages in `games/ID/pages.ts`. They are there while the server hosts the game. */
const gamePages = () => folders.flatMap(([game, { pages }]) => (gameInfo(game) ? pages : []));

export const pages = computed((): Page[] => [
  { name: "", Content: LobbyPage, label: "Lobby" },
  { name: "match", Content: MatchPage },
  { name: "history", Content: HistoryPage, label: "History", notOnRelay: true },
  { name: "analysis", Content: Analysis, label: "Analysis", notOnRelay: true },
  { name: "lab", Content: Lab, label: "Lab", notOnRelay: true },
  ...gamePages(),
  { name: "tournaments", Content: Tournaments, label: "Tournaments", notOnRelay: true },
  { name: "tournament", Content: Tournament, notOnRelay: true },
  { name: "projector", Content: Projector, notOnRelay: true },
  { name: "ratings", Content: Ratings, label: "Ratings", notOnRelay: true },
  { name: "player", Content: Player, notOnRelay: true },
  { name: "devices", Content: Devices, notOnRelay: true },
  { name: "link", Content: Link, notOnRelay: true },
  {
    name: "admin",
    Content: Admin,
    label: isOperator.value ? "Admin" : isStaff.value ? "Class" : undefined,
    notOnRelay: true,
  },
]);
