#!/usr/bin/env node
import { main } from './main.js'
import { flush } from './output.js'

const status = await main(process.argv.slice(2))
await flush()
// A user's module may have left a timer or a socket that would keep the process alive.
process.exit(status)
