import { expect, test } from '@jest/globals'
import { proxyFromEnvironment } from '../../src/runtime/http/proxy.js'

const proxyOf = (url: string, env: Record<string, string>) => proxyFromEnvironment(new URL(url), env)?.href

test('each scheme has its own variable, and upper case wins', () => {
  const env = {
    HTTPS_PROXY: 'https://a.test',
    https_proxy: 'b.test',
    HTTP_PROXY: '',
    http_proxy: 'c.test:3128',
  }
  expect(proxyOf('https://api.test', env)).toBe('https://a.test/')
  expect(proxyOf('http://api.test', env)).toBe('http://c.test:3128/')
  expect(proxyOf('https://api.test', { HTTP_PROXY: 'c.test' })).toBeUndefined()
})

test.each([
  ['localhost:6443', '', true],
  ['127.9.9.9', '', true],
  ['[::1]', '', true],
  ['api.test', ',', false],
  ['api.test', 'other, *', true],
  ['api.test', ' API.test ', true],
  ['a.api.test', 'api.test', true],
  ['myapi.test', 'api.test', false],
  ['api.test', '.api.test', false],
  ['a.api.test', '*.api.test', true],
  ['api.test', 'api.test:443', true],
  ['api.test:6443', 'api.test:443', false],
  ['192.0.2.1', '192.0.2.0/24', true],
  ['192.0.2.1', '192.0.2.2,192.0.2.0/99,2.1', false],
  ['192.0.2.1:8', '192.0.2.1:8', true],
  ['[2001:db8::1]', '2001:db8::/32', true],
  ['[2001:db8::1]', '[2001:db8:0::1]:443', true],
  ['[2001:db8::1]', '2001:db8::2', false],
])('%s with no_proxy=%s goes direct: %s', (host, no_proxy, direct) => {
  expect(proxyOf(`https://${host}`, { HTTPS_PROXY: 'p.test', no_proxy })).toBe(
    direct ? undefined : 'http://p.test/',
  )
})

test('a proxy that cannot be used is named, without its password', () => {
  expect(() => proxyOf('https://api.test', { HTTPS_PROXY: 'socks5://me:pw@p.test' })).toThrow(
    /^HTTPS_PROXY must be an http:.. or https:.. URL \(SOCKS is not supported\): change it, or add api.test to NO_PROXY$/,
  )
})
