import { setTimeout as pause } from 'node:timers/promises';

/** Room for clocks that run at different rates. They need not agree on the time. */
const DRIFT = 1.1;

/** A span of time that began when it was made. */
class Term {
  private readonly steadyEnd: number;
  /** The steady clock stands still while a machine is suspended, and this one does not. */
  private readonly wallEnd: number;

  constructor(lengthMs: number) {
    this.steadyEnd = performance.now() + lengthMs;
    this.wallEnd = Date.now() + lengthMs;
  }

  get isRunning(): boolean {
    return performance.now() < this.steadyEnd && Date.now() < this.wallEnd;
  }
}

/**
 * Lets one check of the store serve all who come within a moment of its beginning. That is safe because whoever changes
 * a token outlasts every such lease before saying so.
 */
export class TokenLease {
  private latest: { readonly term: Term; readonly checked: Promise<void> } | undefined;

  constructor(
    private readonly lengthMs: number,
    private readonly check: () => Promise<void>,
  ) {}

  /** Resolves once a check that is recent enough has passed. */
  ensure(): Promise<void> {
    if (!this.lengthMs) return this.check();
    if (this.latest?.term.isRunning) return this.latest.checked;
    const latest = (this.latest = { term: new Term(this.lengthMs), checked: this.check() });
    latest.checked.catch(() => this.latest === latest && (this.latest = undefined));
    return latest.checked;
  }

  /** Resolves once every lease that any instance holds now has ended. */
  async outlastAll(): Promise<void> {
    if (this.lengthMs) await pause(this.lengthMs * DRIFT);
  }
}
