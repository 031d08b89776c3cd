import type { ASTNode } from '@marcbachmann/cel-js'

const NAMESPACES = ['format', 'ip', 'sets']

/**
 * The source of an expression, respelt where the library's meaning is not Kubernetes': equality, which ignores the
 * order of sets and keyed lists, and `matches`, which has Go's syntax. Namespaced functions get plain names.
 */
export function rewrite(node: ASTNode): string {
  const all = (nodes: readonly ASTNode[]): string => nodes.map(rewrite).join(', ')
  switch (node.op) {
    case 'value':
      return node.input.slice(node.start, node.end)
    case 'id':
      return node.args
    case '.':
    case '.?':
      return `${rewrite(node.args[0])}${node.op}${node.args[1].replace(/^__([a-z]+)__$/, '$1')}`
    case '[]':
    case '[?]':
      return `${rewrite(node.args[0])}${node.op.slice(0, -1)}${rewrite(node.args[1])}]`
    case 'call':
      return `${node.args[0]}(${all(node.args[1])})`
    case 'rcall': {
      const [name, receiver, rest] = node.args
      if (
        receiver.op === 'id' &&
        NAMESPACES.includes(receiver.args) &&
        isNamespaced(receiver.args, name, rest)
      )
        return `${receiver.args}_${name}(${all(rest)})`
      // The library trips over the type of an optional's value unless it is dynamic.
      if (name === 'value' || name === 'orValue') return `dyn(${rewrite(receiver)}.${name}(${all(rest)}))`
      return name === 'matches'
        ? `matches(${all([receiver, ...rest])})`
        : `${rewrite(receiver)}.${name}(${all(rest)})`
    }
    case 'list':
      return `[${all(node.args)}]`
    case 'map':
      return `{${node.args.map((entry) => entry.map(rewrite).join(': ')).join(', ')}}`
    case '?:':
      return `(${rewrite(node.args[0])} ? ${rewrite(node.args[1])} : ${rewrite(node.args[2])})`
    case '!_':
    case '-_':
      return `(${node.op[0]}${rewrite(node.args)})`
    case '==':
      return `equals(${all(node.args)})`
    case '!=':
      return `(!equals(${all(node.args)}))`
    default:
      return `(${node.args.map(rewrite).join(` ${node.op} `)})`
  }
}

/** A macro's variable may be called `ip` too. */
const isNamespaced = (space: string, name: string, rest: readonly ASTNode[]): boolean =>
  space !== 'ip' || (name === 'isCanonical' && rest.length === 1)
