import { formatMs } from '../text/format'
import type { HookType, OptionsOf } from './hook-type'

export const timingHook: HookType<OptionsOf<'TimingHook'>> = {
  name: 'TimingHook',
  describe: () => 'log how long the tool takes',
  async run({ call, next, ports, log, replaying }) {
    const start = ports.clock.now()
    try {
      return { output: await next() }
    } finally {
      if (!replaying) log(`${call.name} took ${formatMs(ports.clock.now() - start)}`)
    }
  },
}
