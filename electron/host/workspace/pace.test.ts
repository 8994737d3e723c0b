import { expect, test } from 'vitest'
import { Backlog, paced } from './pace'

function busy(ms: number): void {
  for (const end = performance.now() + ms; performance.now() < end; );
}

test('bulk work lets other work in, which can cancel it', async () => {
  const controller = new AbortController()
  const visited: number[] = []
  setImmediate(() => controller.abort())
  const visit = (item: number) => {
    visited.push(item)
    busy(10)
  }
  expect(await paced([1, 2, 3], visit, controller.signal)).toBe(false)
  expect(visited).toEqual([1])
})

test('a backlog does each item once and in order, those added meanwhile and afterwards too', async () => {
  const done: number[] = []
  const visit = (item: number) => {
    done.push(item)
    if (item === 2) backlog.add(3)
  }
  const backlog = new Backlog(visit, () => {})
  backlog.add(1)
  backlog.add(2)
  expect(backlog.size).toBe(2)
  await backlog.drained
  backlog.add(4)
  await backlog.drained
  expect([done, backlog.size]).toEqual([[1, 2, 3, 4], 0])
})
