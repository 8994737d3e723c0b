import type { Tool } from '../../../shared/tools/tool'
import { readFileTool } from './read-file'
import { SEARCH_TOOLS } from './searches'
import { SMALL_TOOLS } from './small-tools'
import { uniprotTool } from './uniprot'

/** Offline, deterministic tools to try hooks on. With `filesDir`, `read_file` reads that folder and nothing else. */
export function sampleTools({ filesDir }: { filesDir?: string } = {}): Map<string, Tool> {
  const tools = [readFileTool(filesDir), uniprotTool, ...SEARCH_TOOLS, ...SMALL_TOOLS]
  return new Map(tools.map((tool) => [tool.name, tool]))
}
