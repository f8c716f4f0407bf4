import { setTimeout as pause } from 'node:timers/promises';
import { CAMPAIGN_STREAM_PREFIX } from '../campaigns/campaign';
import { NO_STREAM, type Revision, type Watcher } from '../store/event-store';
import { Bell } from './bell';
import { Courier, isOutage, logFault, type Depot } from './courier';
import type { Roster, RosterIndex } from './roster';

/** A campaign that has had a webhook. */
interface Round {
  readonly roster: Roster;
  readonly couriers: Map<string, Courier>;
  /** The campaign's revision at the last sweep. */
  sweptAt: Revision;
}

/** Keeps a courier for each webhook that is not paused, and tells it when its campaign records something. */
export class Dispatcher {
  private readonly rounds = new Map<string, Round>();
  private readonly leaving = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private readonly sweepWanted = new Bell(this.stopping.signal);
  private readonly unlisten: (() => void)[];
  private readonly sweeping: Promise<void>;

  constructor(
    private readonly depot: Depot,
    private readonly index: RosterIndex,
    private readonly rosterOf: (campaignId: string) => Roster,
  ) {
    this.unlisten = [
      index.onChange(() => this.adoptNew()),
      depot.campaigns.onRecorded((campaignId) => this.nudge(campaignId)),
    ];
    this.adoptNew();
    this.sweeping = this.keepSweeping();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    for (const stop of this.unlisten) stop();
    for (const { couriers } of this.rounds.values()) couriers.forEach((courier) => this.dismiss(courier));
    await Promise.all([this.sweeping, ...this.leaving]);
  }

  private readonly hear: Watcher = (stream) => {
    if (stream === undefined || stream === this.index.stream) this.sweepWanted.ring();
    else if (stream.startsWith(CAMPAIGN_STREAM_PREFIX))
      this.nudge(stream.slice(CAMPAIGN_STREAM_PREFIX.length));
  };

  private nudge(campaignId: string): void {
    this.rounds.get(campaignId)?.couriers.forEach((courier) => courier.nudge());
  }

  private adoptNew(): void {
    for (const campaignId of this.index.campaignIds) {
      if (this.rounds.has(campaignId)) continue;
      if (this.rounds.size === 0) this.unlisten.push(this.depot.store.watch(this.hear));
      const round = { roster: this.rosterOf(campaignId), couriers: new Map(), sweptAt: NO_STREAM };
      this.rounds.set(campaignId, round);
      this.unlisten.push(round.roster.onChange(() => this.staff(round)));
      this.staff(round);
      this.sweepWanted.ring();
    }
  }

  /** A courier serves one edition of a webhook, so any change replaces it. */
  private staff({ roster, couriers }: Round): void {
    for (const [id, courier] of couriers) {
      if (courier.webhook === roster.webhooks.get(id)) continue;
      couriers.delete(id);
      this.dismiss(courier);
    }
    for (const [id, webhook] of roster.webhooks)
      if (!webhook.paused && !couriers.has(id)) couriers.set(id, new Courier(this.depot, roster, webhook));
  }

  private dismiss(courier: Courier): void {
    const left = courier.stop().finally(() => this.leaving.delete(left));
    this.leaving.add(left);
  }

  /**
   * Sweeps at the start, and whenever the store changes without saying where, but not more often than it polls.
   * Until there is a first webhook it only polls, which costs less than hearing every event.
   */
  private async keepSweeping(): Promise<void> {
    const { signal } = this.stopping;
    const again = (error: unknown) => {
      logFault(this.depot, error);
      if (isOutage(error)) this.sweepWanted.ring();
    };
    do {
      await this.index.catchUp().then(() => this.rounds.size === 0 && this.sweepWanted.ring(), again);
      for (const round of this.rounds.values()) if (!signal.aborted) await this.sweep(round).catch(again);
      await pause(this.depot.pace.pollMs, undefined, { signal }).catch(() => {});
    } while (await this.sweepWanted.wait());
  }

  private async sweep(round: Round): Promise<void> {
    const { roster, couriers, sweptAt } = round;
    await roster.catchUp();
    if (couriers.size === 0) return;
    round.sweptAt = await this.depot.store.head(CAMPAIGN_STREAM_PREFIX + roster.campaignId);
    if (round.sweptAt !== sweptAt) this.nudge(roster.campaignId);
  }
}
