import { defineConfig } from '@playwright/test'

export default defineConfig({
  testMatch: 'pictures.ts',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  outputDir: '../../test-results',
})
