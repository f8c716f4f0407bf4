import { z } from 'zod';
import { badInput } from './errors';

type Issue = z.core.$ZodIssue;

const compiledShapes = new WeakMap<z.ZodType, z.ZodType>();

/** The same shape, as generated code. It is made at first use, since most runs use few shapes. */
export function compiled<Shape extends z.ZodType>(shape: Shape): Shape {
  let fast = compiledShapes.get(shape);
  if (!fast) compiledShapes.set(shape, (fast = z.compile(shape)));
  return fast as Shape;
}

export const pathOf = (path: readonly PropertyKey[]): string => path.map(String).join('.');

const explain = (issue: Issue): string =>
  issue.path.length === 0 ? issue.message : `${pathOf(issue.path)}: ${issue.message}`;

export const malformed = (what: string, issues: readonly Issue[]) =>
  badInput(`Bad input to ${what}. ${issues.slice(0, 5).map(explain).join('; ')}.`);

/** The input in its checked form, or an error that names each field at fault. */
export function checkInput<Shape extends z.ZodType>(
  what: string,
  shape: Shape,
  input: unknown,
): z.output<Shape> {
  const result = compiled(shape).safeParse(input);
  if (result.success) return result.data;
  throw malformed(what, result.error.issues);
}

/** The first way in which a value departs from its stored shape, if it does. */
export function faultIn(shape: z.ZodType, value: unknown): string | undefined {
  if (compiled(shape).validate(value)) return undefined;
  const [issue] = shape.safeParse(value).error?.issues ?? [];
  return issue && `${pathOf(issue.path) || 'It'}: ${issue.message}.`;
}
