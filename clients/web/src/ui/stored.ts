import { type Signal, signal } from "@preact/signals";

/** A signal that outlives the page, where the browser allows it. Each server has its own. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `playout:${new URL(".", location.href).pathname}:${name}`;
  const state = signal(initial);
  try {
    state.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
  } catch {}
  let isFirst = true;
  state.subscribe((value) => {
    try {
      if (!isFirst) localStorage.setItem(key, JSON.stringify(value));
    } catch {}
    isFirst = false;
  });
  return state;
}
