import { hookscope } from './hookscope'
import type { Runtime, RuntimeName } from './runtime'
import { toolUniverse, toolUniverse11 } from './tooluniverse/releases'

export const RUNTIMES: Record<RuntimeName, Runtime> = {
  hookscope,
  tooluniverse: toolUniverse,
  'tooluniverse-1.1': toolUniverse11,
}
