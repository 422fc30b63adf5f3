import { Button } from "../ui/Button";

export function MoveButtons(props: {
  moves: string[];
  hint?: string | null;
  play: (move: string) => unknown;
}) {
  return (
    <fieldset class="buttons text-moves" aria-label="Legal moves">
      {props.moves.map((move) => (
        <Button
          key={move}
          class={move === props.hint ? "hinted" : undefined}
          onClick={() => props.play(move)}
        >
          {move}
        </Button>
      ))}
    </fieldset>
  );
}
