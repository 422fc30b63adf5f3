import type { Page } from "../../app/routes";
import { lazy } from "../../ui/lazy";

const EditorPage = lazy(async () => (await import("./editor/EditorPage")).EditorPage);

export const pages: Page[] = [
  { name: "editor", Content: EditorPage, label: "Map editor", notOnRelay: true },
];
