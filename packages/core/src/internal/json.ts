// Safe handling of unknown JSON, for the other purekube packages. Not public API.
export { deepFreeze, isList, isRecord, member, setMember } from '../json.js'
