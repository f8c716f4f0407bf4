import type { CommandRecord } from '../schema/command-record';

/** Finds what is kept about a command by its id, which is unique only among its author's. */
export class CommandIndex<Value> {
  private readonly byAuthor = new Map<string, Map<string, Value>>();

  get(authorId: string, commandId: string): Value | undefined {
    return this.byAuthor.get(authorId)?.get(commandId);
  }

  set({ author, id }: CommandRecord, value: Value): void {
    const own = this.byAuthor.get(author.id);
    if (own) own.set(id, value);
    else this.byAuthor.set(author.id, new Map([[id, value]]));
  }

  clear(): void {
    this.byAuthor.clear();
  }
}
