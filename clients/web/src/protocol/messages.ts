// The protocol's types. `npm run check` generates them from docs/protocol.schema.json.

import type { ServerMessage } from "./generated/replies";
import type { ClientMessage, Inspect } from "./generated/requests";

export type * from "./generated/replies";
export type { ClientMessage, Create, Hello, ListHistory } from "./generated/requests";

/** A position outside any match. */
export type Setup = Omit<Inspect, "type" | "id">;

export type MoveRequest = Extract<ClientMessage, { type: "move" }>;

export type Frame<Type extends ServerMessage["type"]> = Extract<ServerMessage, { type: Type }>;

/** The requests whose answer the page reads, each with the type of that answer. */
interface Answers {
  create: "snapshot";
  rematch: "snapshot";
  games: "games";
  lobby: "lobby";
  history: "history";
  inspect: "inspected";
  export: "exported";
  trace: "traced";
  solve: "solved";
  hint: "hinted";
  review: "reviewed" | "ok";
  assess: "assessed";
  analyse: "analysed";
  profile: "profile";
  link: "linked";
  import_file: "file_imported" | "ok";
  tournaments: "tournaments";
  leaderboard: "leaderboard";
  organise: "standings";
  players: "players";
  invite: "invited";
  enrol: "sign_in_codes";
  reissue: "sign_in_codes";
  overview: "overview";
  acts: "acts";
}

export type AnswerTo<Request extends ClientMessage> = Request["type"] extends keyof Answers
  ? Frame<Answers[Request["type"]]>
  : ServerMessage;
