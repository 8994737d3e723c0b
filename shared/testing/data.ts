export const jsonLines = (...entries: unknown[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')

export const longerThan = (threshold: unknown) => ({ output_length: { operator: '>', threshold } })
