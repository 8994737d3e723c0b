import type { Requester } from '../shared/ipc/channel'
import type { Events, MainChannels, WorkerChannels } from '../shared/ipc/map'
import { type Bridge, unwrap } from '../shared/ipc/transport'

const bridge: Bridge = Reflect.get(window, 'hookscope')
const listeners = new Map<string, Set<(payload: never) => void>>()

bridge.listen((name, payload) => {
  for (const listener of listeners.get(name) ?? []) listener(payload as never)
})

/** Asks the main process or the worker. It rejects with a message that is fit to show. */
export const request = (async (name, payload) => unwrap(await bridge.request(name, payload))) as Requester<
  MainChannels & WorkerChannels
>

/** Returns how to stop listening. */
export function onEvent<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const group = listeners.get(name) ?? new Set()
  listeners.set(name, group.add(listener))
  return () => void group.delete(listener)
}

export const isMac = bridge.platform === 'darwin'

/** Where a dropped file is on the disk. */
export const pathOf = (file: File): string => bridge.pathOf(file)
