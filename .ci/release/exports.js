// Lists what the public entry points of installed packages declare: values, types, members and forms of call.
import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join, posix } from 'node:path'
import ts from 'typescript'

/** A pattern such as `./kinds/*` stands for an entry point for each file that it matches. */
function expand(folder, path, types) {
  if (!path.endsWith('*')) return [[path, types]]
  return readdirSync(join(folder, posix.dirname(types)))
    .filter((file) => file.endsWith('.d.ts'))
    .map((file) => posix.basename(file, '.d.ts'))
    .map((name) => [path.replace('*', name), types.replace('*', name)])
}

/** Every entry point is public, but for those under `/internal`. */
function entryPointsOf(project) {
  const scope = join(project, 'node_modules/@purekube')
  return readdirSync(scope).flatMap((folder) => {
    const { name, exports = {} } = JSON.parse(readFileSync(join(scope, folder, 'package.json'), 'utf8'))
    return Object.entries(exports)
      .filter(([path, { types }]) => types && !path.startsWith('./internal'))
      .flatMap(([path, { types }]) => expand(join(scope, folder), path, types))
      .map(([path, types]) => ({
        specifier: posix.join(name, path),
        file: realpathSync(join(scope, folder, types)),
      }))
  })
}

/** The numbers of arguments that a signature takes. A rest parameter counts as one that is optional. */
function aritiesOf(checker, { parameters }) {
  const isOptional = ({ valueDeclaration }) =>
    ts.isRestParameter(valueDeclaration) || checker.isOptionalParameter(valueDeclaration)
  const required = parameters.filter((parameter) => !isOptional(parameter)).length
  return Array.from({ length: parameters.length - required + 1 }, (_, optional) => required + optional)
}

/** What a type offers: each literal of a union, each property, and each number of arguments. */
function partsOf(checker, type) {
  if (type.isUnion()) return type.types.flatMap((one) => partsOf(checker, one))
  if (type.isLiteral()) return [` = ${checker.typeToString(type)}`]
  const callsOf = (one) =>
    checker
      .getNonNullableType(one)
      .getCallSignatures()
      .flatMap((signature) => aritiesOf(checker, signature))
      .map((arity) => ` called with ${arity} argument(s)`)
  const members = type
    .getProperties()
    // The compiler names a member whose key is a symbol by a serial number.
    .filter(({ name }) => !name.startsWith('__@'))
    .flatMap((member) =>
      ['', ...callsOf(checker.getTypeOfSymbol(member))].map((call) => `.${member.name}${call}`),
    )
  return [...callsOf(type), ...members]
}

function declarationsOf(checker, module) {
  const values = checker.getTypeOfSymbol(module).getProperties()
  const resolved = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const types = checker.getExportsOfModule(module).filter((one) => resolved(one).flags & ts.SymbolFlags.Type)
  return [
    ...values.map((one) => [`value ${one.name}`, checker.getTypeOfSymbol(one)]),
    ...types.map((one) => [`type ${one.name}`, checker.getDeclaredTypeOfSymbol(resolved(one))]),
  ]
}

export function exportsOf(project) {
  const entryPoints = entryPointsOf(project)
  const program = ts.createProgram(
    entryPoints.map(({ file }) => file),
    { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, strict: true, types: [] },
  )
  const checker = program.getTypeChecker()
  return entryPoints.flatMap(({ specifier, file }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file))
    return declarationsOf(checker, module).flatMap(([name, type]) =>
      ['', ...partsOf(checker, type)].map((part) => `${specifier}: ${name}${part}`),
    )
  })
}
