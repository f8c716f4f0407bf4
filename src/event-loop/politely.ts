import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 4;

/** The share of the event loop that a long piece of work takes before it lets other campaigns be answered. */
export class TimeSlice {
  private end = performance.now() + SLICE_MS;

  get isOver(): boolean {
    return performance.now() > this.end;
  }

  async waitForNext(): Promise<void> {
    await nextTurn();
    this.end = performance.now() + SLICE_MS;
  }
}

/** A long loop, in slices of time. `step` stops it by returning false. */
export async function politely(
  from: number,
  to: number,
  step: (index: number) => boolean | void,
): Promise<void> {
  const slice = new TimeSlice();
  for (let index = from; index < to && step(index) !== false; index++) {
    if (slice.isOver) await slice.waitForNext();
  }
}
