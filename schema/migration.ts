import { z } from 'zod';

/** A store's own record of a copy that was made into it. */
export const MigrationEvent = z.object({
  type: z.enum(['MigrationStarted', 'MigrationFinished']),
  data: z.strictObject({ at: z.iso.datetime() }),
});
export type MigrationEvent = z.infer<typeof MigrationEvent>;
