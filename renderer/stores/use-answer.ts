import { useEffect, useRef, useState } from 'react'
import type { z } from 'zod'
import type { ResultOf } from '../../shared/ipc/channel'
import type { WorkerChannels } from '../../shared/ipc/map'
import { request } from '../ipc'
import { toastError } from '../ui/toast'

type Payload<Name extends keyof WorkerChannels> = z.input<WorkerChannels[Name]['payload']>

/**
 * The worker's answer to a request, asked again when the payload or `version` changes. The last answer stays until
 * the next arrives, so nothing flickers, and one that comes too late is dropped.
 */
export function useAnswer<Name extends keyof WorkerChannels>(
  name: Name,
  payload: Payload<Name> | undefined,
  version?: unknown,
): ResultOf<WorkerChannels[Name]> | undefined {
  const [answer, setAnswer] = useState<ResultOf<WorkerChannels[Name]>>()
  const order = useRef({ asked: 0, shown: 0 })
  const wanted = JSON.stringify(payload)
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `version` is the reason to ask again
  useEffect(() => {
    const turn = ++order.current.asked
    const show = (next: ResultOf<WorkerChannels[Name]> | undefined) => {
      if (turn < order.current.shown) return
      order.current.shown = turn
      setAnswer(next)
    }
    if (wanted === undefined) return show(undefined)
    const ask = request as (name: Name, payload: unknown) => Promise<ResultOf<WorkerChannels[Name]>>
    ask(name, JSON.parse(wanted)).then(show, toastError)
  }, [name, wanted, version])
  return answer
}
