import fc from 'fast-check';
import { checkJsonShape } from '../../src/server/guards/json-shape';
import { DEFAULT_LIMITS } from '../../src/server/guards/limits';

const depthOf = (value) =>
  typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

test('quotes, backslashes and brackets within strings neither hide nesting nor add to it', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},a') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      text,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(value, (inner) => {
      const check = (nesting) => () =>
        checkJsonShape(JSON.stringify([inner]), { ...DEFAULT_LIMITS, nesting });
      expect(check(depthOf([inner]))).not.toThrow();
      expect(check(depthOf([inner]) - 1)).toThrow(/nest/i);
    }),
    { seed: 1, numRuns: 300 },
  );
});
