import type { Step } from '../../schema/command-record';
import type { Table } from '../data/datasets';
import { dataOf, post, type Connection } from '../load/connection';
import { commandRequest, requireAccepted } from '../load/requests';

/** The part of an operation that is timed. It throws if the reply is wrong. */
export type Timed = () => Promise<unknown>;

export interface Operation {
  /** Begins with the field that it covers, such as `Mutation.rewind`. */
  readonly name: string;
  /** True if what it returns or writes is as long as the history, so that its cost must grow. */
  readonly wholeLog?: boolean;
  /** True for a search of the past, which is no present-day read. */
  readonly ofThePast?: boolean;
  readonly ofTheRules?: boolean;
  /** How often the server lets it be sent in a minute, if that is seldom. */
  readonly mostTurns?: number;
  /** Does whatever must come first, off the clock. */
  prepare(seat: Seat): Timed | Promise<Timed>;
}

/** A DM at one table. */
export class Seat {
  constructor(
    readonly table: Table,
    readonly client: Connection,
    readonly port: number,
  ) {}

  get casterId(): string {
    return String(this.table.cycle[0].input.casterId);
  }

  /** `$campaignId` is given wherever the document declares it. */
  request<Data>(query: string, variables: object = {}, token = this.table.dmToken): () => Promise<Data> {
    const request = post(token, query, { campaignId: this.table.id, ...variables });
    return async () => dataOf(await this.client.send(request));
  }

  async read<Data>(fields: string): Promise<Data> {
    const query = `query($campaignId: ID!) { campaign(id: $campaignId) { ${fields} } }`;
    return (await this.request<{ campaign: Data }>(query)()).campaign;
  }

  command<Result = { events: { id: string }[] }>(step: Step, selection?: string): () => Promise<Result> {
    const request = commandRequest(this.table, step, selection);
    return async () => dataOf<{ result: Result }>(requireAccepted(await this.client.send(request))).result;
  }

  /** Records one event, with a command that is always accepted, and gives its id. */
  async change(): Promise<string> {
    return (await this.command(this.table.cycle[1])()).events[0]?.id ?? '';
  }

  rewind(toEventId: string) {
    const step = { type: 'rewind', input: { toEventId, reason: 'To try again.' } };
    return this.command(step, '{ accepted events { id } campaign { casters { id pools { key current } } } }');
  }

  undo(eventId: string | undefined) {
    return this.command(
      { type: 'undoHistoryChange', input: { eventId, reason: 'As it was.' } },
      '{ accepted events { id } }',
    );
  }
}
