import type { Config } from 'jest'

const common: Config = {
  roots: ['<rootDir>/packages', '<rootDir>/examples'],
  testEnvironment: '<rootDir>/.ci/jest-environment.js',
  modulePathIgnorePatterns: ['/dist/', '/template/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: {
    '^@purekube/([a-z]+)$': '<rootDir>/packages/$1/src/index.ts',
    '^@purekube/e2e/(.+)$': '<rootDir>/packages/e2e/support/$1.ts',
    '^@purekube/([a-z]+)/((?:internal|kinds)/.+)$': '<rootDir>/packages/$1/src/$2.ts',
    '^@purekube/([a-z]+)/([a-z-]+)$': '<rootDir>/packages/$1/src/controllers/$2/index.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
}

const config: Config = {
  // A guard against hangs. No test measures speed.
  testTimeout: 120_000,
  maxWorkers: 2,
  testSequencer: './.ci/jest-sequencer.js',
  projects: [
    { ...common, displayName: 'unit', testRegex: '(?<!\\.server|\\.cloud)\\.test\\.ts$' },
    { ...common, displayName: 'server', testRegex: '\\.server\\.test\\.ts$' },
  ],
}

export default config
