import { expect, test } from '@jest/globals'
import { getEventListeners } from 'node:events'
import { HttpClient } from '../../src/runtime/http/client.js'
import { mockServer, until } from './fixtures.js'

const MIB = 2 ** 20

test('a reply may fill the size limit, and one past it is given up with its socket', async () => {
  const mock = await mockServer(
    (response, { url }) =>
      url === '/full' ? response.end(Buffer.alloc(MIB)) : response.write(Buffer.alloc(MIB + 1)),
    'http',
  )
  const client = new HttpClient(new URL(mock.cluster.server))
  const { signal } = new AbortController()
  const get = (path: string) =>
    client.send({ method: 'GET', path, timeoutSeconds: 3, maxMebibytes: 1, signal })
  expect((await get('/full')).body).toHaveLength(MIB)
  await expect(get('/endless')).rejects.toThrow('the reply is larger than 1 MiB')
  await until(() => mock.sockets.every((socket) => socket.destroyed))
  expect(getEventListeners(signal, 'abort')).toEqual([])
})
