// Addresses live in the fragment, so the server needs to know only one page.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";

export interface Route {
  address: string;
  page: string;
  /** What follows the page's name: the id of a match or a tournament. */
  id: string;
  query: URLSearchParams;
  /** Counts navigations, so that a page starts afresh with each. */
  visit: number;
}

export interface Page {
  name: string;
  Content: ComponentType<{ route: Route }>;
  /** Its link in the header, if it has one. */
  label?: string;
  /** Whether it needs house bots or the store, which a relay lacks. */
  notOnRelay?: boolean;
}

const LULL_MS = 120;

let visits = 0;

function read(): Route {
  const [, page = "", id = "", query] = location.hash.match(/^#\/?([^/?]*)\/?([^?]*)\??(.*)/) ?? [];
  return { address: location.hash, page, id, query: new URLSearchParams(query), visit: visits++ };
}

export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
  scrollTo(0, 0);
});

export const matchAddress = (match: string) => `#/match/${match}`;

/** `who` is a player's id, `@name`, or a house bot's spec. */
export const playerAddress = (who: string) => `#/player/${encodeURIComponent(who)}`;

export const tournamentAddress = (tournament: string) => `#/tournament/${tournament}`;

/** Marks a step of the browser's history that is there only so that Back closes a form. */
const FORM_STEP = "form";
let isFormOpen = false;

export function go(address: string): void {
  if (history.state === FORM_STEP) location.replace(address);
  else location.hash = address;
}

/** Makes the browser's Back call `onBack` and stay on the page. Returns what undoes that. */
export function catchBack(onBack: () => void): () => void {
  if (history.state !== FORM_STEP) history.pushState(FORM_STEP, "");
  addEventListener("popstate", onBack);
  isFormOpen = true;
  return () => {
    removeEventListener("popstate", onBack);
    isFormOpen = false;
  };
}

/** Keeps fields in the page's address, so that Back and a reload find them. Empty ones go. */
export function setQuery(fields: Record<string, string>): void {
  const [path, text] = (location.hash || "#/").split("?");
  const query = new URLSearchParams(text);
  for (const [name, value] of Object.entries(fields)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.replaceState(null, "", query.size ? `${path}?${query}` : path);
}

/** Keeps a page's changing state in its address. Browsers ration that, so it waits for a lull. */
export function useAddress(address: string): void {
  useLayoutEffect(() => {
    const timer = setTimeout(() => rewrite(address), LULL_MS);
    return () => clearTimeout(timer);
  }, [address]);
}

/** Adds a step to the browser's history without starting the page afresh. */
export function remember(address: string): void {
  if (history.state === FORM_STEP) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
}

/** Keeps a page's state in its address without navigating, unless the page has been left. */
export function rewrite(address: string): void {
  // Closing a form must lead back to the same address, or the page would start afresh.
  if (!isFormOpen && address.split("?")[0] === location.hash.split("?")[0])
    history.replaceState(null, "", address);
}

/** For passing on. */
export const fullLink = (address: string) => new URL(address, location.href).href;
