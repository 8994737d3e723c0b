// The baseline for a replay: reads, parses and rewrites each line of a file.
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'

for await (const line of createInterface({ input: createReadStream(process.argv[2]), crlfDelay: Infinity })) {
  if (!process.stdout.write(`${JSON.stringify(JSON.parse(line))}\n`)) await once(process.stdout, 'drain')
}
