import { nextTick } from 'node:process';
import { setImmediate as nextTurn } from 'node:timers/promises';

// All who wait here go on at once, and so take each later step together. That keeps each step's code in the CPU's caches.

function shared(wait: () => Promise<unknown>): () => Promise<void> {
  let pending: Promise<void> | undefined;
  return () => (pending ??= wait().then(() => (pending = undefined)));
}

/** Resolves once this turn of the event loop has taken in all that arrived. */
export const endOfTurn = shared(() => nextTurn());

/** Resolves once all who are under way have got as far as they can, before anything new is taken in. */
export const othersCaughtUp = shared(() => new Promise((resolve) => nextTick(resolve)));
