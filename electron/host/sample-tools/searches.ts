import { capitalise } from '../../../shared/text/words'
import type { Tool } from '../../../shared/tools/tool'
import type { Value } from '../../../shared/value/value'
import { countParameter, numberArgument, parameters, textArgument } from './arguments'
import { cycle, findingAt, processAt, SAMPLE_NOTICE, times, tissueAt } from './sample-data'

const ARTICLE_LIMIT = countParameter('How many articles to give.', 10, 1000)
const TOOL_LIMIT = countParameter('How many tools to give.', 14, 1000)
const STORY_COUNT = countParameter('How many stories to give.', 5, 1000)

const articleAt = (index: number, query: string): Value => ({
  id: `SAMPLE${String(index + 1).padStart(4, '0')}`,
  title: `${capitalise(query)} and ${processAt(index)} in ${tissueAt(index)}`,
  abstract: times(5, (part) => findingAt(index * 5 + part, query)).join(' '),
  journal: 'Journal of Sample Data',
  year: 2025 - (index % 12),
  citations: (index * 37 + 11) % 240,
  open_access: index % 3 !== 0,
  notice: SAMPLE_NOTICE,
})

const articleSearch = (name: string): Tool => ({
  name,
  description: 'Gives sample data in the shape of a literature search.',
  category: 'EuropePMC',
  tool_type: 'EuropePMCTool',
  parameters: parameters({ query: { type: 'string', description: 'What to search for.' }, limit: ARTICLE_LIMIT }),
  examples: [{ query: 'amyloid' }, { query: 'insulin', limit: 2 }],
  run(args) {
    const query = textArgument(args, 'query')
    return times(numberArgument(args, 'limit', ARTICLE_LIMIT), (index) => articleAt(index, query))
  },
})

const foundToolAt = (index: number, wanted: string): Value => ({
  name: `Sample_${cycle(['search', 'get', 'compare', 'list'], index)}_${processAt(index).replace(' ', '_')}`,
  description: `Looks up measurements of ${processAt(index)} in ${tissueAt(index)}. Found for: ${wanted}.`,
  parameter: {
    type: 'object',
    properties: {
      gene: { type: 'string', description: 'The symbol of the gene to look up.' },
      limit: { type: 'integer', description: 'The most rows to give.' },
    },
    required: ['gene'],
  },
  notice: SAMPLE_NOTICE,
})

const toolFinder: Tool = {
  name: 'Tool_RAG',
  description: 'Gives sample data in the shape of a search for tools. The model needs such definitions whole.',
  category: 'tool_finder',
  tool_type: 'ToolFinderEmbedding',
  parameters: parameters({
    description: { type: 'string', description: 'What the tool should do.' },
    limit: TOOL_LIMIT,
  }),
  examples: [{ description: 'protein function' }],
  run(args) {
    const wanted = textArgument(args, 'description')
    return times(numberArgument(args, 'limit', TOOL_LIMIT), (index) => foundToolAt(index, wanted))
  },
}

const storyAt = (index: number): Value => ({
  id: index + 1,
  title: `${cycle(['A tiny database', 'A solar-powered web server', 'A text editor', 'A weather station', 'A chess engine'], index)} ${cycle(['built in a weekend', 'that fits on a postcard', 'ten years on'], index)}`,
  url: `https://example.com/sample-data/stories/${index + 1}`,
  score: 20 + ((index * 83 + 190) % 400),
})

const stories: Tool = {
  name: 'get_stories',
  description: "Gives sample data in the shape of a news site's top stories.",
  category: 'news',
  tool_type: 'NewsTool',
  parameters: parameters({ num_stories: STORY_COUNT }),
  examples: [{ num_stories: 3 }],
  run: (args) => times(numberArgument(args, 'num_stories', STORY_COUNT), storyAt),
}

export const SEARCH_TOOLS: Tool[] = [
  stories,
  articleSearch('EuropePMC_search_articles'),
  articleSearch('EuropePMC_search_publications'),
  toolFinder,
]
