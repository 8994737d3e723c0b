import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['{electron,examples,renderer,shared,schemas,scripts}/**/*.test.ts'], testTimeout: 60_000 },
})
