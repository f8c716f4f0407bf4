import type { z } from 'zod';
import { compiled, malformed, pathOf } from '../../schema/check-input';
import type { Step } from '../../schema/command-record';
import { refusal, type Refusal } from '../../schema/refusal';
import type { Ruleset } from './ruleset';

export type Checked<Value> =
  { readonly value: Value; readonly refusals?: undefined } | { readonly refusals: Refusal[] };

const noUseFor = (ruleset: Ruleset, what: string): Refusal =>
  refusal('NOT_IN_RULESET', `The ruleset "${ruleset.name}" has no use for ${what}.`, 'Leave it out.');

/** The API offers the options and values of all rulesets, so one that this shape lacks is another ruleset's. */
export function checkAgainst<Value>(
  ruleset: Ruleset,
  what: string,
  shape: z.ZodType<Value>,
  input: unknown,
): Checked<Value> {
  const result = compiled(shape).safeParse(input);
  if (result.success) return { value: result.data };
  const foreign = result.error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => `"${pathOf([...issue.path, key])}"`);
    return issue.code === 'invalid_value'
      ? `"${pathOf(issue.path)}" other than ${issue.values.join(', ')}`
      : [];
  });
  if (foreign.length === 0) throw malformed(what, result.error.issues);
  return { refusals: foreign.slice(0, 20).map((name) => noUseFor(ruleset, `${name} in ${what}`)) };
}

/** The steps in the form that is decided and stored. Malformed input throws. */
export function checkSteps(ruleset: Ruleset, sent: readonly Step[]): Checked<Step[]> {
  // The log keeps this list, and one that grew by `push` would have room for seventeen.
  const steps = [...sent];
  for (const [index, { type, input }] of sent.entries()) {
    const command = Object.hasOwn(ruleset.commands, type) && ruleset.commands[type];
    if (!command) return { refusals: [noUseFor(ruleset, `the command ${type}`)] };
    const checked = checkAgainst(ruleset, type, command.input, input);
    if (checked.refusals) return checked;
    steps[index] = { type, input: checked.value as Step['input'] };
  }
  return { value: steps };
}
