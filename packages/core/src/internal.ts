// Shared with the other purekube packages, which pin this exact version. Not public API.
export { deepFreeze, isList, isRecord, member, setMember } from './json.js'
