import type { Color, Role } from "@lichess-org/chessground/types";
import { h } from "preact";

/** Chessground's own element, which its style sheet draws inside a `cg-wrap`. */
export function Piece({
  color,
  role,
  translate,
}: {
  color: Color;
  role: Role;
  translate?: string;
}) {
  return h("piece", { class: `${color} ${role}`, style: { translate } });
}
