import { MAX_CONFIG_BYTES, MAX_OUTPUT_BYTES } from '../shared/limits'
import { jsonLines } from '../shared/testing/data'
import { expect, test } from './support/test'

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=256' } }
const CONFIG = '{"hooks": [{"name": "cut", "type": "TruncateHook"}]}'
const CALL = jsonLines({ name: 'small', output: 'x' })
const DEEP = '['.repeat(1_000_000) + ']'.repeat(1_000_000)
const callOf = (length: number) => jsonLines({ name: 'large', output: 'a'.repeat(length) })

for (const [what, files, message] of [
  ['a config that is too large', () => [CONFIG.padEnd(MAX_CONFIG_BYTES + 1), CALL], /config\.json: .*5 MB/],
  ['a config that is too deep', () => [`{"x": ${DEEP}}`, CALL], /config\.json:1:\d+: .*200 levels/],
  [
    'a config of too many values',
    () => [`{"x": [${'0,'.repeat(2_000_000)}0]}`, CALL],
    /config\.json:1:\d+: .*500,000 values/,
  ],
  ['an output that is too large', () => [CONFIG, CALL + callOf(MAX_OUTPUT_BYTES + 1)], /calls\.jsonl:2: .*64 MB/],
  ['an output that is too deep', () => [CONFIG, `${CALL}{"name": "t", "output": ${DEEP}}`], /calls\.jsonl:2: .*levels/],
] as const) {
  test(`${what} is refused on a small heap`, ({ cli, folder }) => {
    const [config, calls] = files()
    const args = ['replay', folder.write('calls.jsonl', calls), '--config', folder.write('config.json', config)]
    expect(cli(args, SMALL_HEAP)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
  })
}

test('a config and an output at their limits are used on a small heap', ({ cli, folder }) => {
  const calls = folder.write('calls.jsonl', callOf(MAX_OUTPUT_BYTES))
  const config = folder.write('config.json', CONFIG.padEnd(MAX_CONFIG_BYTES))
  const { status, stdout } = cli(['replay', calls, '--config', config, '--json'], SMALL_HEAP)
  expect({ status, length: JSON.parse(stdout).output_length }).toEqual({ status: 0, length: MAX_OUTPUT_BYTES })
})
