import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";
import "./Dialog.css";

interface Props {
  title: string;
  /** Without it, the dialog must be answered. */
  onClose?: () => void;
  onSubmit: () => void;
  children: ComponentChildren;
}

/** A modal form, open for as long as it is drawn. */
export function Dialog({ title, onClose, onSubmit, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onCancel={(event) => {
        event.preventDefault();
        onClose?.();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div class="dialog-title">
          <h2 id={heading}>{title}</h2>
          {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
        </div>
        {children}
      </form>
    </dialog>
  );
}
