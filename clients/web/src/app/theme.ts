import { computed, effect, signal } from "@preact/signals";
import { stored } from "../ui/stored";

type Theme = "light" | "dark";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (darkSystem.matches ? "dark" : "light");
const system = signal(systemTheme());
const chosen = stored<Theme | null>("theme", null);

darkSystem.addEventListener("change", () => {
  system.value = systemTheme();
});

export const theme = computed(() => chosen.value ?? system.value);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const other = theme.value === "dark" ? "light" : "dark";
  chosen.value = other === system.value ? null : other;
}
