/**
 * The matches between bots that this page has started. Bots may finish before the eye can follow,
 * so these are played back from their first move.
 */
export const staged = new Set<string>();
