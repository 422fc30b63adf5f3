import type { ComponentType } from "preact";
import { EditorPage } from "../editor/EditorPage";
import { LabPage } from "../lab/LabPage";
import { LobbyPage } from "../lobby/LobbyPage";
import { MatchPage } from "../match/MatchPage";
import type { Route } from "./routes";

interface Page {
  name: string;
  Content: ComponentType<{ route: Route }>;
  /** Its link in the header, if it has one. */
  label?: string;
  /** Whether it needs a house bot, which a relay lacks. */
  needsBots?: boolean;
}

export const PAGES: Page[] = [
  { name: "", Content: LobbyPage, label: "Lobby" },
  { name: "match", Content: MatchPage },
  { name: "lab", Content: LabPage, label: "Lab", needsBots: true },
  { name: "editor", Content: EditorPage, label: "Map editor", needsBots: true },
];
