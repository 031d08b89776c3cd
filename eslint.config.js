import js from '@eslint/js'
import tseslint from 'typescript-eslint'

// `fp-ts/Either` passes the compiler and jest, and then fails in Node.
const resolvable = { regex: '^(fp|io)-ts/(?!lib/.+\\.js$)', message: 'Import it as fp-ts/lib/Name.js.' }
const reachesOver = { regex: '^\\.\\./.*\\b(src|dist)/', message: 'Import another package by its name.' }
const lazyClient = {
  regex: '^@kubernetes/client-node',
  allowTypeImports: true,
  message: 'client-node is slow to load: use await import().',
}
const only = (allowed, message) => ({ regex: `^(?!(${allowed})($|/))`, message })
const noPackages = (names) => ({ regex: `^@purekube/(${names})`, message: 'Imports point one way.' })
const imports = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [resolvable, ...patterns] }] },
})

const AMBIENT = [
  ...['console', 'process', 'fetch', 'crypto', 'performance', 'globalThis'],
  ...['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask'],
]
const pureImports = only(
  '\\.\\.?|fp-ts|io-ts|ipaddr.js|re2js|fastest-levenshtein|@noble/hashes|@scure/base',
  'core imports nothing that does I/O.',
)
const impure = (selector) => ({ selector, message: 'core is pure: no promises, clock or randomness.' })

export default tseslint.config(
  { ignores: ['**/dist/', '**/fixtures/', 'packages/core/src/kinds/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      'no-undef': 'off',
      eqeqeq: 'error',
      // An `observe` that reads nothing is still a generator.
      'require-yield': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  imports(['**/*.ts']),
  imports(['packages/*/test/**'], {
    regex: '^(\\.\\./)+(core|adapter|openstack|testkit|cli|e2e)/',
    message: 'A test that spans packages belongs in packages/e2e.',
  }),
  imports(['packages/core/test/**'], noPackages('(?!core)')),
  imports(['packages/e2e/**'], {
    regex: '^\\.\\./.*/(test|dist)/',
    message: 'Share fixtures through e2e/support.',
  }),
  {
    files: ['packages/*/src/**/*.ts', 'packages/cli/template/**/*.ts', 'examples/**/*.ts'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-call': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
    },
  },
  {
    // A controller's `Observed` type is inferred from its `observe`.
    files: ['packages/core/src/controllers/**/observe*.ts', 'examples/**/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' },
  },
  imports(['packages/cli/src/**'], reachesOver, lazyClient),
  imports(['packages/testkit/src/**'], reachesOver, noPackages('cli|openstack'), {
    ...lazyClient,
    allowTypeImports: false,
  }),
  imports(['packages/openstack/src/**'], reachesOver, noPackages('cli|testkit'), lazyClient),
  imports(['packages/adapter/src/**'], reachesOver, noPackages('cli|testkit|openstack'), lazyClient, {
    regex: '^@purekube/core/(?!internal/)',
    message: 'The adapter knows no controller.',
  }),
  imports(
    ['packages/adapter/src/engine/**'],
    only(
      '\\.\\.?|@purekube/core$|@purekube/core/internal|fp-ts|io-ts|node:events',
      'The engine does no I/O: use a port.',
    ),
  ),
  {
    files: ['packages/adapter/src/engine/**'],
    rules: { 'no-restricted-globals': ['error', ...AMBIENT] },
  },
  imports(['packages/core/src/**'], reachesOver, pureImports),
  imports(['packages/core/src/controllers/**'], pureImports, {
    regex: '^(\\.\\./)+(codec/|model/|kubernetes/|schema/|json\\.js|internal/)',
    message: 'A controller uses only what a third party can import: ../../index.js.',
  }),
  {
    ...imports(['examples/**/*.ts'], {
      regex: '/internal/|packages/',
      message: 'Examples use the public API.',
    }),
    ignores: ['**/*.test.ts'],
  },
  {
    files: ['packages/core/src/**'],
    rules: {
      'no-restricted-globals': ['error', 'Promise', ...AMBIENT],
      'no-restricted-syntax': [
        'error',
        impure(':function[async=true]'),
        impure('ImportExpression'),
        impure('MemberExpression[object.name="Math"][property.name="random"]'),
        impure('MemberExpression[object.name="Date"][property.name="now"]'),
        impure('NewExpression[callee.name="Date"][arguments.length=0]'),
        impure('CallExpression[callee.name="Date"]'),
      ],
    },
  },
)
