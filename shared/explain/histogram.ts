export interface Bin {
  /** Lengths from this one up to the next bin's. */
  from: number
  fired: number
  missed: number
}

const BINS_PER_DECADE = 5

/** Lengths run from a few characters to millions, so the bins are spaced by their logarithm. */
export const binPosition = (length: number): number => Math.log10(Math.max(1, length)) * BINS_PER_DECADE

const indexOf = (length: number) => Math.floor(binPosition(length) + 1e-9)

/** A histogram that takes in the threshold and has a spare bin at each end. */
export function histogram(samples: readonly { length: number; fired: boolean }[], threshold?: number): Bin[] {
  if (samples.length === 0) return []
  const indexes = new Set(samples.map(({ length }) => indexOf(length)))
  if (threshold !== undefined) indexes.add(indexOf(Math.min(threshold, Number.MAX_SAFE_INTEGER)))
  const first = Math.max(0, Math.min(...indexes) - 1)
  const bins = Array.from({ length: Math.max(...indexes) + 2 - first }, (_, index) => ({
    from: 10 ** ((first + index) / BINS_PER_DECADE),
    fired: 0,
    missed: 0,
  }))
  for (const { length, fired } of samples) {
    const bin = bins[indexOf(length) - first]
    if (bin) bin[fired ? 'fired' : 'missed']++
  }
  return bins
}
