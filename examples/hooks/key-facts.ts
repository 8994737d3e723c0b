import type { HookFunction } from 'hookscope'

interface Entry {
  primaryAccession: string
  annotationScore: number
  features: unknown[]
}

/** A post-hook that keeps a few fields. The score is still spelt 5.0, as the tool gave it. */
const keyFacts: HookFunction = ({ output }) => {
  const { primaryAccession, annotationScore, features } = output as Entry
  return { output: { primaryAccession, annotationScore, featureCount: features.length } }
}

export default keyFacts
