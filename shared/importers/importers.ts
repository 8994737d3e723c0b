import { agnoRun } from './agno'
import { anthropicMessages } from './anthropic'
import { claudeCodeTranscript } from './claude-code'
import { hookLog } from './hook-log'
import type { Importer } from './importer'
import { mcpLog } from './mcp-log'
import { openAiChat } from './openai-chat'
import { openAiResponses } from './openai-responses'
import { openInference } from './openinference'
import { openTelemetry } from './opentelemetry'
import { plainCalls } from './plain'

/** In the order of detection. A format comes before those that it contains: Agno's runs hold OpenAI's messages. */
export const IMPORTERS: readonly Importer[] = [
  agnoRun,
  hookLog,
  mcpLog,
  openTelemetry,
  openInference,
  claudeCodeTranscript,
  anthropicMessages,
  openAiResponses,
  openAiChat,
  plainCalls,
]
