import {
  Ban, Check, CircleAlert, CircleDashed, CircleHelp, CircleMinus, CircleOff, CornerUpLeft, EyeOff, KeyRound, type LucideIcon, OctagonPause, Pencil, PowerOff, Route, Scissors, ShieldAlert, ShieldX,
} from 'lucide-react'
import type { Mark } from '../../shared/explain/marks'
import type { Tone } from '../ui/tone'

/** Each kind of loss has its own look. */
export const LOOKS: Record<Mark, { tone: Tone; icon: LucideIcon }> = {
  changed: { tone: 'changed', icon: Pencil },
  blocked: { tone: 'blocked', icon: Ban },
  retry: { tone: 'blocked', icon: CornerUpLeft },
  stopped: { tone: 'blocked', icon: OctagonPause },
  check_failed: { tone: 'blocked', icon: ShieldX },
  idle: { tone: 'ok', icon: Check },
  failed: { tone: 'crashed', icon: CircleAlert },
  not_loaded: { tone: 'crashed', icon: CircleOff },
  no_llm_key: { tone: 'accent', icon: KeyRound },
  tool_excluded: { tone: 'neutral', icon: EyeOff },
  group_disabled: { tone: 'pale', icon: PowerOff },
  hook_disabled: { tone: 'pale', icon: PowerOff },
  other_tool: { tone: 'pale', icon: Route },
  other_category: { tone: 'pale', icon: Route },
  not_reached: { tone: 'pale', icon: CircleDashed },
  condition_false: { tone: 'neutral', icon: CircleMinus },
  starved: { tone: 'accent', icon: Scissors },
  untrusted: { tone: 'accent', icon: ShieldAlert },
  no_output: { tone: 'pale', icon: CircleHelp },
}
