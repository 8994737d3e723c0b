import { expect, test } from 'vitest'
import { ToolRegistry } from './tool-registry'

test("the user's own tools come before samples, whatever the order they were added in", () => {
  const tools = new ToolRegistry()
  const [sample, served] = [() => 'sample', () => 'served']
  tools.noteCall({ id: '1', name: 'constructor', arguments: {} })
  tools.set('sample', { kind: 'sample', label: 'Samples', tools: ['a', 'b'].map((name) => ({ name, run: sample })) })
  tools.set('file', { kind: 'definitions', label: 'File', tools: [{ name: 'b' }, { name: 'c' }] })
  tools.set('mcp', { kind: 'mcp', label: 'Server', tools: [{ name: 'a', run: served }] })
  expect(tools.list().map(({ name, source, runsOn }) => [name, source.id, runsOn?.id])).toEqual([
    ['a', 'mcp', 'mcp'],
    ['b', 'file', 'sample'],
    ['c', 'file', undefined],
    ['constructor', 'calls', undefined],
  ])
  expect([tools.get('a')?.run, tools.get('c')]).toEqual([served, undefined])
  tools.remove('mcp')
  expect(tools.get('a')?.run).toBe(sample)
})
