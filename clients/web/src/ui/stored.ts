import { type Signal, signal } from "@preact/signals";

/** A signal that outlives the page and is shared by its tabs. Each server has its own. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `playout:${new URL(".", location.href).pathname}:${name}`;
  // A browser may forbid storage, and then the value lasts as long as the page.
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const state = signal(read());
  let saved = state.peek();
  state.subscribe((value) => {
    try {
      if (value !== saved) localStorage.setItem(key, JSON.stringify(value));
    } catch {}
    saved = value;
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    saved = read();
    state.value = saved;
  });
  return state;
}
