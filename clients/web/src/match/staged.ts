// The matches between bots that this page has started.

const staged = new Set<string>();
const unseen = new Set<string>();

export function stage(match: string): void {
  staged.add(match);
  unseen.add(match);
}

/** Only a match's creator can abort it without holding a seat. */
export const isStaged = (match: string) => staged.has(match);

/** True once: bots may finish before the eye can follow, so the first view is played back. */
export const takeFirstView = (match: string) => unseen.delete(match);
