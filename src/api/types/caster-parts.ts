import { ID, Int } from 'type-graphql';
import type { Study } from '../../../projections/learning';
import { pointsLeft, type Pool } from '../../../projections/pools';
import type { Spellbook } from '../../../projections/spellbook';
import type { Term } from '../../../schema/caster';
import { RestActivity } from '../../../schema/rest';
import type { CampaignView } from '../../access/view';
import { Field, ObjectType, OPTIONAL } from '../decorators';
import { outputType } from '../from-zod';
import { GameTime, TermType } from './shared';
import { SpellNode, spellOf } from './spell';

@ObjectType('Pool', 'Points, or slots, that a caster spends.')
export class PoolType {
  @Field(() => String, "Usually the class's name.") key!: string;
  @Field(() => Int, 'What is left.') current!: number;
  @Field(() => Int, 'The most it holds.') maximum!: number;
  @Field(() => [TermType], 'The arithmetic behind `maximum`; the amounts add up to it.')
  breakdown!: readonly Term[];
}

export const poolType = (pool: Pool): PoolType => ({
  key: pool.size.key,
  current: pointsLeft(pool),
  maximum: pool.size.maximum,
  breakdown: pool.size.breakdown,
});

@ObjectType('PoolPoint', 'A pool just after a command.')
export class PoolPoint {
  @Field(() => ID, "The command's event.") eventId!: string;
  @Field(() => GameTime, "The caster's clock then.") gameTime!: GameTime;
  @Field(() => Int, 'What was left.') current!: number;
  @Field(() => Int, 'The maximum then.') maximum!: number;
}

@ObjectType('Inscription', 'Copying that is under way.')
class InscriptionType {
  @Field(() => SpellNode, 'The spell.') spell!: SpellNode;
  @Field(() => Int, 'The minutes of work done.') minutesDone!: number;
  @Field(() => Int, 'The minutes that the whole job takes.') minutesRequired!: number;
}

@ObjectType('Spellbook', "A wizard's book, and all that they have ever inscribed.")
export class SpellbookNode {
  constructor(
    private readonly view: CampaignView,
    private readonly book: Spellbook,
  ) {}

  @Field(() => [SpellNode], 'What the book at hand holds.')
  get spells(): SpellNode[] {
    return [...(this.book.atHand?.values() ?? [])].map((spell) => spellOf(this.view, spell));
  }

  @Field(() => Boolean, 'True while the book is lost and no new one is begun.')
  get lost(): boolean {
    return !this.book.atHand;
  }

  @Field(() => Int, 'How many different spells the caster has ever inscribed.')
  get lifetimeInscribed(): number {
    return this.book.lifetime.size;
  }

  @Field(() => [SpellNode], 'Those spells, whichever book they went into.')
  get lifetimeSpells(): SpellNode[] {
    return [...this.book.lifetime.values()].map((spell) => spellOf(this.view, spell));
  }

  @Field(() => Int, 'The most that they may ever inscribe. Null where the ruleset has no limit.', OPTIONAL)
  get lifetimeLimit(): number | undefined {
    return this.book.lifetimeLimit;
  }

  @Field(() => [InscriptionType], 'Copying that is under way.')
  get inscriptions(): InscriptionType[] {
    return [...this.book.inscriptions.values()].map((job) => ({
      ...job,
      spell: spellOf(this.view, job.spell),
    }));
  }
}

@ObjectType('Study', "A caster's progress in learning a spell.")
export class StudyType {
  @Field(() => SpellNode, 'The spell.') spell!: SpellNode;
  @Field(() => Int, 'The minutes that count so far.') minutesCredited!: number;
  @Field(() => Int, 'The minutes that it needs in all.') minutesRequired!: number;
  @Field(() => Int, 'The percent chance to learn it, as of the last interval.', OPTIONAL)
  learnChance?: number;
  @Field(() => Boolean, 'Whether the deciding roll has been passed.') grasped!: boolean;
  @Field(() => Boolean, 'Whether the spell is learnt.') learned!: boolean;
  @Field(() => Boolean, 'Whether the last attempt failed.') failed!: boolean;
}

export const studyType = (view: CampaignView, study: Study): StudyType => ({
  spell: spellOf(view, study.spell),
  minutesCredited: study.minutesCredited,
  minutesRequired: study.minutesRequired,
  learnChance: study.learnChance,
  grasped: study.grasped,
  learned: study.learned,
  failed: study.lockedAt !== undefined,
});

@ObjectType('ItemBonus', "An item that adds to a pool's maximum.")
export class ItemBonusType {
  @Field(() => String, 'The item.') item!: string;
  @Field(() => String, 'The key of the pool.') pool!: string;
  @Field(() => Int, 'What it adds.') amount!: number;
}

const RestActivityType = outputType(RestActivity);

@ObjectType('Chore', 'A rest that would help a caster recover.')
export class ChoreType {
  @Field(() => RestActivityType, 'What to do.') activity!: RestActivity;
  @Field(() => Int, 'For how long.') minutes!: number;
}
