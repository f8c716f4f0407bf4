import { isDeepStrictEqual } from 'node:util';
import { fold, type CampaignState } from '../../projections/campaign';
import { mainEvent, type Version } from '../../projections/entry';
import type { IdentifiedEvent } from '../../projections/history-change';
import type { Timeline } from '../../projections/timeline';
import type { ConflictPolicy } from '../../schema/campaign-commands';
import type { EntryEdit, MintedId, Step } from '../../schema/command-record';
import { hasCode } from '../../schema/errors';
import type { DomainEvent } from '../../schema/event-kind';
import { RulesOverridden } from '../../schema/events';
import { refusal, type Refusal } from '../../schema/refusal';
import { sameJson } from '../../schema/same-json';
import { politely } from '../event-loop/politely';
import { decide, type Decision } from '../rules/decide';
import type { DiceSource, RollRequest } from '../rules/dice';
import type { Ruleset } from '../rules/ruleset';
import { inheritedIds, minter } from './minted-ids';
import { identified } from './order';
import { RecordedDice } from './recorded-dice';
import { owedDice } from './server-dice';

/** `index` is an entry of the timeline. An insertion goes before it, and may go at the very end. */
export type Edit =
  | { readonly action: 'VOID'; readonly index: number }
  | { readonly action: 'CORRECT' | 'INSERT'; readonly index: number; readonly steps: Step[] };

export interface Conflict {
  readonly version: Version;
  readonly refusals: readonly Refusal[];
  /** False if it is about a caster or a spell that no longer exists, or makes no sense any more. */
  readonly canBeKept: boolean;
}

export interface Rewrite {
  readonly action: EntryEdit['action'];
  readonly was: Version | undefined;
  readonly now: readonly DomainEvent[];
  /** In a dry run: the rolls that were never made, so that `now` is only a guess. */
  readonly rollsOwed: readonly RollRequest[];
}

export interface AmendmentTerms {
  readonly onConflict: ConflictPolicy;
  /** Absent in a dry run. */
  readonly roll: DiceSource | undefined;
}

interface Attempt extends Decision {
  readonly minted: MintedId[];
  readonly rollsOwed: RollRequest[];
  keepDice(): void;
}

/** Players see an override's reason, and the amendment's own is for DMs alone. */
const KEPT = 'It was let stand when the history was amended.';

/** How often to look whether the two timelines have come together again. */
const CONVERGENCE_STRIDE = 64;

const sameEvent = (a: DomainEvent, b: DomainEvent | undefined): boolean =>
  a.type === b?.type && sameJson(a.data, b.data);

const sameEvents = (a: readonly DomainEvent[], b: readonly DomainEvent[]): boolean =>
  a.length === b.length && a.every((event, index) => sameEvent(event, b[index]));

/** Dice that were entered with a command are in its events if it used them, and ignored if it did not. */
const withoutTableDice = (steps: Step[]): Step[] =>
  steps.map((step) =>
    step.input.rolls ? { type: step.type, input: { ...step.input, rolls: undefined } } : step,
  );

/** Applies edits to a timeline, decides each later command again, and collects only what came out differently. */
export class Amendment {
  readonly edits: EntryEdit[] = [];
  readonly written: IdentifiedEvent[] = [];
  readonly conflicts: Conflict[] = [];
  readonly rewrites: Rewrite[] = [];
  /** Why one of the DM's own new commands cannot stand. */
  refusals: readonly Refusal[] = [];
  private state: CampaignState;
  private readonly dice: RecordedDice;

  private constructor(
    private readonly ruleset: Ruleset,
    private readonly timeline: Timeline,
    private readonly terms: AmendmentTerms,
    start: number,
  ) {
    this.state = timeline.stateAfter(start);
    this.dice = new RecordedDice(timeline);
  }

  static async of(
    ruleset: Ruleset,
    timeline: Timeline,
    edits: readonly Edit[],
    terms: AmendmentTerms,
  ): Promise<Amendment> {
    const first = Math.min(...edits.map(({ index }) => index));
    const amendment = new Amendment(ruleset, timeline, terms, first);
    const walk = amendment.walk(first, edits);
    await politely(0, Infinity, () => !walk.next().done && amendment.refusals.length === 0);
    return amendment;
  }

  /** Goes along the timeline, and pauses after each command. */
  private *walk(first: number, edits: readonly Edit[]): Generator<void> {
    const { timeline, dice } = this;
    const last = Math.max(...edits.map(({ index }) => index));
    for (const { action, index } of edits) if (action === 'VOID') dice.free(timeline.at(index));
    for (let index = first; index <= last || !this.hasConverged(index); index++) {
      const here = index > last ? [] : edits.filter((edit) => edit.index === index);
      for (const edit of here) if (edit.action === 'INSERT') yield this.place(edit, undefined);
      if (index === timeline.length) return;
      yield this.pass(
        index,
        here.find(({ action }) => action !== 'INSERT'),
      );
    }
  }

  /** From a state that both timelines share, every later command comes out as it did. */
  private hasConverged(index: number): boolean {
    return index % CONVERGENCE_STRIDE === 0 && isDeepStrictEqual(this.state, this.timeline.stateAfter(index));
  }

  private pass(index: number, edit: Edit | undefined): void {
    const version = this.timeline.at(index);
    if (!edit) this.redecide(index, version);
    else if (edit.action === 'VOID') return this.void(version);
    else this.place(edit, version);
    this.dice.free(version);
  }

  private attempt(
    state: CampaignState,
    steps: Step[],
    byDm: boolean,
    was: Version | undefined,
    index: number,
    keptBecause?: string,
  ): Attempt {
    const rollsOwed: RollRequest[] = [];
    const { dice, keep } = this.dice.forAttempt(
      was,
      was ? index + 1 : index,
      this.terms.roll ?? owedDice(rollsOwed),
    );
    const { mint, minted } = minter(was && inheritedIds(was.command, steps));
    const {
      refusals,
      events,
      state: next,
    } = decide({ ruleset: this.ruleset, state, byDm }, steps, { dice, mint, keptBecause });
    return { refusals, events, state: next, minted, rollsOwed, keepDice: keep };
  }

  /** Input that was sound when sent may name a pool or class that the amended past no longer has. */
  private again(
    state: CampaignState,
    index: number,
    version: Version,
    keptBecause = version.override,
  ): Attempt {
    const { steps, author } = version.command;
    try {
      return this.attempt(state, withoutTableDice(steps), author.isDm, version, index, keptBecause);
    } catch (error) {
      if (!hasCode(error, 'BAD_USER_INPUT') && !hasCode(error, 'LIMIT_EXCEEDED')) throw error;
      return {
        refusals: [refusal('INVALID_INPUT', error.message)],
        events: [],
        state,
        minted: [],
        rollsOwed: [],
        keepDice() {},
      };
    }
  }

  private place({ action, index, steps }: Extract<Edit, { steps: Step[] }>, was: Version | undefined): void {
    const attempt = this.attempt(this.state, steps, true, was, index);
    if (attempt.refusals.length > 0) this.refusals = attempt.refusals;
    else if (was || attempt.events.length > 0) {
      const script = { steps, ...(attempt.minted.length > 0 && { minted: attempt.minted }) };
      this.write({ action, eventId: mainEvent(was ?? this.timeline.at(index - 1)).id, script }, was, attempt);
    }
  }

  private redecide(index: number, version: Version): void {
    const now = this.again(this.state, index, version);
    if (now.refusals.length === 0 && sameEvents(now.events, version.events)) {
      now.keepDice();
      this.state = now.state;
      return;
    }
    // If it comes out the same on the old timeline, the difference is a mended rule's and not this amendment's.
    const then = this.again(this.timeline.stateAfter(index), index, version);
    if (sameJson(now.refusals, then.refusals) && sameEvents(now.events, then.events)) {
      this.state = fold(this.ruleset.projection, this.state, version.events);
    } else if (now.refusals.length > 0) this.settle(index, version, now.refusals);
    else this.rewrite(version, now, version.override);
  }

  /** Under REFUSE the walk goes on as under VOID, so that every conflict is listed. */
  private settle(index: number, version: Version, refusals: readonly Refusal[]): void {
    const kept = this.again(this.state, index, version, KEPT);
    const canBeKept = kept.refusals.length === 0;
    this.conflicts.push({ version, refusals, canBeKept });
    if (canBeKept && this.terms.onConflict === 'KEEP') this.rewrite(version, kept, KEPT);
    else this.void(version);
  }

  private void(version: Version): void {
    this.edits.push({ action: 'VOID', eventId: mainEvent(version).id });
    this.rewrites.push({ action: 'VOID', was: version, now: [], rollsOwed: [] });
  }

  private rewrite(version: Version, attempt: Attempt, reason: string | undefined): void {
    const override = attempt.events.some(({ type }) => type === RulesOverridden.type) ? reason : undefined;
    this.write({ action: 'REDECIDE', eventId: mainEvent(version).id, override }, version, attempt);
  }

  /** Events that still hold are kept, so that nobody hears of a change to a caster whom they cannot see. */
  private write(
    edit: Omit<Extract<EntryEdit, { eventIds: string[] }>, 'eventIds'>,
    was: Version | undefined,
    attempt: Attempt,
  ): void {
    const unclaimed = [...(was?.events ?? [])];
    const eventIds = attempt.events.map((event) => {
      const index = unclaimed.findIndex((old) => sameEvent(old, event));
      const [kept] = index < 0 ? [] : unclaimed.splice(index, 1);
      if (kept) return kept.id;
      const fresh = identified(event);
      this.written.push(fresh);
      return fresh.id;
    });
    this.edits.push({ ...edit, eventIds });
    this.rewrites.push({ action: edit.action, was, now: attempt.events, rollsOwed: attempt.rollsOwed });
    attempt.keepDice();
    this.state = attempt.state;
  }
}
