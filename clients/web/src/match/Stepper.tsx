import { IconButton } from "../ui/Button";
import { press, useKeys } from "../ui/hooks";
import type { Viewpoint } from "./useViewpoint";

interface Props {
  viewpoint: Pick<Viewpoint, "ply" | "last" | "isInPast" | "seek" | "step"> &
    Partial<Pick<Viewpoint, "isReplaying" | "playBack">>;
  takesArrows: boolean;
  onFlip?: () => void;
}

/** Steps through the match. */
export function Stepper({ viewpoint, takesArrows, onFlip }: Props) {
  const { ply, last, isInPast, isReplaying, seek, step, playBack } = viewpoint;
  const [back, forward] = [() => step(-1), () => step(1)];
  useKeys((event) =>
    press(event, {
      Home: () => seek(0),
      End: () => seek(last),
      "[": back,
      "]": forward,
      ...(takesArrows && { ArrowLeft: back, ArrowRight: forward }),
      ...(onFlip && { f: onFlip }),
    }),
  );
  return (
    <div class="stepper">
      <IconButton icon="first" label="First position" disabled={!ply} onClick={() => seek(0)} />
      <IconButton icon="back" label="Previous move" repeats disabled={!ply} onClick={back} />
      {isReplaying ? (
        <IconButton icon="pause" label="Pause the replay" onClick={() => seek(ply)} />
      ) : (
        playBack && <IconButton icon="play" label="Replay" disabled={!last} onClick={playBack} />
      )}
      <IconButton icon="forward" label="Next move" repeats disabled={!isInPast} onClick={forward} />
      <IconButton
        icon="last"
        label="Latest move"
        look={isInPast ? "primary" : "quiet"}
        disabled={!isInPast}
        onClick={() => seek(last)}
      />
      {onFlip && <IconButton icon="flip" label="Flip the board" onClick={onFlip} />}
    </div>
  );
}
