/** What each folder may import besides itself. Imports run one way, so the list reads bottom layer first. */
const layers = {
  schema: [],
  projections: ['schema'],
  'src/event-loop': [],
  'src/rules': ['schema', 'projections'],
  'src/spell-import': ['schema', 'projections'],
  'src/store': ['schema', 'src/event-loop'],
  'src/access': ['schema', 'projections', 'src/store'],
  'src/campaigns': [
    'schema',
    'projections',
    'src/rules',
    'src/spell-import',
    'src/store',
    'src/access',
    'src/event-loop',
  ],
  'src/webhooks': ['schema', 'projections', 'src/store', 'src/access', 'src/campaigns'],
  'src/server': ['schema', 'src/event-loop'],
};

module.exports = {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer.replace('/', '-')}-imports-downward`,
      severity: 'error',
      from: { path: `^${layer}/` },
      to: { path: '^(schema|projections|src)/', pathNot: `^(${[layer, ...allowed].join('|')})/` },
    })),
    { name: 'api-ignores-cli', severity: 'error', from: { path: '^src/api/' }, to: { path: '^src/cli/' } },
    {
      name: 'shared-code-ignores-rulesets',
      severity: 'error',
      from: { pathNot: '/rulesets/' },
      to: { path: '/rulesets/', pathNot: '^src/rules/rulesets/index' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    includeOnly: '^(schema|projections|src)/',
    tsPreCompilationDeps: true,
  },
};
