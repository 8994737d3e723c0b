import { replayer } from '../../shared/replay/replay'
import { replayPorts } from '../host/ports'
import type { PlannedConfig } from './config-file'
import type { CommonOptions } from './options'

/** On the command line a replay runs a config's code with `--trust`, and skips it without. */
export function replayerFor({ plan, path }: PlannedConfig, { trust }: CommonOptions) {
  return replayer({ plan, ports: replayPorts({ configPath: path }), code: trust ? 'run' : 'skip' })
}
