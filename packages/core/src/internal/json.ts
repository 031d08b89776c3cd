// Safe handling of unknown JSON, for the other purekube packages. Not public API.
export { deepFreeze, isList, isRecord, MAX_DEPTH, member, setMember, TooDeep } from '../json.js'
