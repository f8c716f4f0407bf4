import { randomUUID } from 'node:crypto';
import type { CampaignState } from '../../projections/campaign';
import type { RecordedEvent } from '../../projections/log';
import type { Step } from '../../schema/command-record';
import { hasCode } from '../../schema/errors';
import { isKind } from '../../schema/event-kind';
import { SpellCast } from '../../schema/events';
import { ADMIN_AUTHOR } from '../../src/access/tokens';
import { minter } from '../../src/campaigns/minted-ids';
import { commandRecord, identified, recorded } from '../../src/campaigns/order';
import { checkSteps } from '../../src/rules/check-step';
import { decide } from '../../src/rules/decide';
import { throwDice } from '../../src/rules/dice';
import type { Ruleset } from '../../src/rules/ruleset';
import { Random, type Playbook } from '../../tests/play/random';
import { randomStep } from '../../tests/play/shared-moves';

const TRIES = 24;
const SHORTEST_SEARCH = 60;
const LONGEST_SEARCH = 300;
const STEADY_REPEATS = 100;

/** A command that the rules accept just after that event. */
export interface Sample {
  readonly afterEventId: string;
  readonly step: Step;
  /** The command's type and those of its events. Samples that agree in it are like work. */
  readonly outcome: string;
}

/** A cast, and the refund of its price. Sent in turn, they are accepted without end. */
export type Cycle = readonly [cast: Step, refund: Step];

/** Random play leaves these out, but every command is timed. */
const rareMoves = (ruleset: Ruleset, { party }: Playbook): Playbook['moves'] => ({
  createCaster: [0, (random) => ({ ...random.pick(party), name: 'A newcomer', hidden: false })],
  recordDeath: [0, () => ({})],
  endSession: [0, () => ({})],
  renameSession: [0, (_, __, { sessions }) => ({ sessionId: sessions.at(-1)?.id ?? '?', name: 'Renamed' })],
  defineSpells: [
    0,
    () => ({ spells: [{ level: 1, ...ruleset.starterSpells(true).at(-1), name: 'A new spell' }] }),
  ],
  changeHouseRules: [0, (_, __, { settings }) => ({ table: { playersRollDice: !settings.playersRollDice } })],
});

/** Plays a campaign by the rules alone, and collects its events as a server would have stored them. */
export class Player {
  readonly events: RecordedEvent[] = [];
  private readonly playbook: Playbook;
  private readonly lastPlayed = new Map<string, Sample>();

  constructor(
    private readonly ruleset: Ruleset,
    playbook: Playbook,
    private readonly random: Random,
    public state: CampaignState,
  ) {
    this.playbook = { ...playbook, moves: { ...rareMoves(ruleset, playbook), ...playbook.moves } };
    for (const step of playbook.setUp ?? []) this.play(step);
    for (const input of playbook.party) this.play({ type: 'createCaster', input });
    this.play({ type: 'startSession', input: {} });
  }

  playUntil(events: number): void {
    while (this.events.length < events) this.play(this.move(this.random));
  }

  /** Plays on until each command of the ruleset has had a moment at which it would be accepted, and keeps one for each outcome. */
  sampleEveryCommand(): Sample[] {
    const samples = new Map<string, Sample>();
    const types = Object.keys(this.ruleset.commands);
    const missing = new Set(types);
    for (let turn = 0; turn < (missing.size > 0 ? LONGEST_SEARCH : SHORTEST_SEARCH); turn++) {
      for (const type of types) {
        // Every campaign is offered the same moves, so that a small and a large one have outcomes in common.
        const step = this.acceptedMove(type, this.state, new Random(turn));
        const events = step && this.attempt(this.state, step)?.decision.events;
        if (!events) continue;
        const sample = this.sampleOf(step, events);
        if (!samples.has(sample.outcome)) samples.set(sample.outcome, sample);
        missing.delete(type);
      }
      this.play((turn % 10 === 0 && this.openingFor([...missing])) || this.move(this.random));
    }
    return [...samples.values(), ...[...missing].flatMap((type) => this.lastPlayed.get(type) ?? [])];
  }

  /** A command after which one of these would be accepted, as a death is to a resurrection. */
  private openingFor(wanted: readonly string[]): Step | undefined {
    return Object.keys(this.ruleset.commands)
      .flatMap((type) => this.acceptedMove(type, this.state) ?? [])
      .find((step) => {
        const next = this.attempt(this.state, step)?.decision.state;
        return next && wanted.some((type) => this.acceptedMove(type, next));
      });
  }

  private sampleOf(step: Step, events: readonly { type: string }[]): Sample {
    const outcome = [step, ...events].map(({ type }) => type).join(' ');
    return { afterEventId: this.events.at(-1)?.id ?? '', step, outcome };
  }

  private acceptedMove(type: string, state: CampaignState, random = this.random): Step | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      const step = this.move(random, type, state);
      if (this.attempt(state, step)) return step;
    }
    return undefined;
  }

  /** Plays on until a caster whom everyone sees can repeat some cast, and gives the one that is least of its pool. */
  findCycle(): Cycle {
    for (let turn = 0; turn < LONGEST_SEARCH; turn++) {
      const [cheapest] = Array.from({ length: TRIES }, () => this.move(this.random, 'castSpell'))
        .flatMap((cast) => this.cycleOf(cast) ?? [])
        .sort((a, b) => a.share - b.share)
        .filter(({ cycle }) => this.repeats(cycle));
      if (cheapest) return cheapest.cycle;
      this.play(this.move(this.random));
    }
    throw new Error(`No cast of ${this.ruleset.id} can be repeated.`);
  }

  private cycleOf(cast: Step): { cycle: Cycle; share: number } | undefined {
    const [event] = this.attempt(this.state, cast)?.decision.events ?? [];
    const [paid] = event && isKind(event, SpellCast) ? event.data.paid : [];
    const caster = this.state.casters.find(({ id }) => id === cast.input.casterId);
    const pool = caster?.pools.find(({ size }) => size.key === paid?.pool);
    const hidden = this.playbook.party.some(({ name, hidden }) => hidden && name === caster?.name);
    if (!paid?.amount || !caster || !pool || hidden) return undefined;
    const input = { casterId: caster.id, pool: paid.pool, amount: pool.size.maximum, reason: 'A potion.' };
    return { cycle: [cast, { type: 'adjustPool', input }], share: paid.amount / pool.size.maximum };
  }

  private repeats(cycle: Cycle): boolean {
    let state: CampaignState | undefined = this.state;
    for (let count = 0; count < STEADY_REPEATS; count++)
      for (const step of cycle) state &&= this.attempt(state, step)?.decision.state;
    return state !== undefined;
  }

  private move(random: Random, type?: string, state = this.state): Step {
    return randomStep(this.ruleset, this.playbook, random, state, type);
  }

  private play(step: Step): void {
    const attempt = this.attempt(this.state, step);
    if (!attempt) return;
    const { steps, minted, decision } = attempt;
    this.lastPlayed.set(step.type, this.sampleOf(step, decision.events));
    const command = commandRecord({ commandId: randomUUID(), author: ADMIN_AUTHOR, steps }, minted);
    this.events.push(...recorded(command, decision.events.map(identified)));
    this.state = decision.state;
  }

  /** Nothing unless the command is accepted and records something. */
  private attempt(state: CampaignState, step: Step) {
    const { ruleset, random } = this;
    try {
      const checked = checkSteps(ruleset, [step]);
      if (checked.refusals) return undefined;
      const { mint, minted } = minter();
      const decision = decide({ ruleset, state, byDm: true }, checked.value, {
        dice: (request) => throwDice(request, random.die),
        mint,
      });
      return decision.events.length > 0 ? { steps: checked.value, minted, decision } : undefined;
    } catch (error) {
      if (hasCode(error, 'BAD_USER_INPUT')) return undefined;
      throw error;
    }
  }
}
