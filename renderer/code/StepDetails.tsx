import type { Step } from '../../shared/engine/trace'
import { CodeRun } from './CodeRun'
import { SummaryParts } from './SummaryParts'

const isCodeRun = ({ details }: Step) => typeof details?.input === 'string'
const isSummary = ({ details }: Step) => typeof details?.summariser === 'string'

export const hasStepDetails = (step: Step): boolean => isCodeRun(step) || isSummary(step)

/** What a script, a command or a summariser was given and gave. It flows, and leaves scrolling to its parent. */
export function StepDetails({ step }: { step: Step }) {
  if (isCodeRun(step)) return <CodeRun step={step} />
  return isSummary(step) ? <SummaryParts step={step} /> : null
}
