import type { Color } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../ui/Button";
import { capital } from "../../ui/format";
import { press, useKeys } from "../../ui/hooks";
import { Piece } from "./Piece";

const PIECES = [
  ["q", "queen"],
  ["r", "rook"],
  ["b", "bishop"],
  ["n", "knight"],
] as const;

interface Props {
  colour: Color;
  /** The piece's letter, or null to take the move back. */
  onChoose: (letter: string | null) => void;
}

export function Promotion({ colour, onChoose }: Props) {
  const choices = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => choices.current?.querySelector("button")?.focus(), []);
  useKeys((event) => press(event, { Escape: () => onChoose(null) }));
  return (
    <div class="promotion">
      <fieldset ref={choices} class="card" aria-label="Promote to">
        {PIECES.map(([letter, role]) => (
          <button
            key={letter}
            type="button"
            class="cg-wrap"
            aria-label={capital(role)}
            onClick={() => onChoose(letter)}
          >
            <Piece color={colour} role={role} />
          </button>
        ))}
        <IconButton icon="close" label="Cancel" onClick={() => onChoose(null)} />
      </fieldset>
    </div>
  );
}
