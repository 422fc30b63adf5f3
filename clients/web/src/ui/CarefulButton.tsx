import { useState } from "preact/hooks";
import { Button } from "./Button";

/** For what cannot be undone: the first click only asks. */
export function CarefulButton({ label, onConfirm }: { label: string; onConfirm: () => unknown }) {
  const [isAsking, setAsking] = useState(false);

  function click() {
    if (isAsking) onConfirm();
    setAsking(!isAsking);
  }

  return (
    <Button look={isAsking ? "danger" : undefined} onClick={click} onBlur={() => setAsking(false)}>
      {isAsking ? `Really ${label.toLowerCase()}?` : label}
    </Button>
  );
}
