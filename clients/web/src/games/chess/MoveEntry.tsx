import { useRef } from "preact/hooks";
import type { Hand } from "../kit";

/** Moves by keyboard, in SAN or UCI. */
export function MoveEntry({ hand }: { hand: Hand }) {
  const input = useRef<HTMLInputElement>(null);
  async function submit(event: Event) {
    event.preventDefault();
    const field = input.current;
    const text = field?.value.trim();
    if (!field || !text) return;
    field.value = "";
    if (!(await hand.play(text))) field.value ||= text;
  }
  return (
    <form class="move-entry" onSubmit={submit}>
      <input
        ref={input}
        type="text"
        aria-label="Type a move"
        placeholder="Type a move: Nf3"
        maxLength={16}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </form>
  );
}
