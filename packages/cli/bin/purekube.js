#!/usr/bin/env node
// npm links a command only if its file exists, and in a new clone dist does not yet.
import '../dist/bin.js'
