import { hookTypesOf } from './derive-schema.mjs'

const SECTIONS = {
  GlobalSettings: '`global_settings`',
  HookGroup: 'A group',
  Hook: 'A hook',
  Conditions: '`conditions`',
  LengthCondition: '`output_length`',
  Comparison: 'A comparison',
  Catalog: '`catalog`',
  Goal: 'A goal',
  CatalogScope: 'A scope in the catalog',
  CatalogTool: 'A tool in the catalog',
}

const code = (value) =>
  `\`${typeof value === 'string' && value.trim() === value && value ? value : JSON.stringify(value)}\``
const mark = (rules) => (rules['x-hookscope-only'] ? ' +' : '')

function table({ properties }) {
  const rows = Object.entries(properties).map(([key, rules]) => {
    const meaning = rules.description.replace(/[*<\\]/g, '\\$&')
    const choices = rules.enum ? ` One of ${rules.enum.map(code).join(', ')}.` : ''
    return `| \`${key}\`${mark(rules)} | ${code(rules.default)} | ${meaning}${choices} |`
  })
  return rows.length ? ['| Key | Default | Meaning |', '| --- | --- | --- |', ...rows].join('\n') : 'No options.'
}

export function configReference(schema) {
  const parts = [
    '<!-- Written by `npm run generate` from schemas/hook-config.schema.json. -->',
    '# Config reference',
    'Every key of `hook_config.json`. ToolUniverse ignores those marked +. [How hooks run](config.md) explains what they do together.',
    `## The file\n\n${table(schema)}`,
    ...Object.entries(SECTIONS).map(([name, title]) => `## ${title}\n\n${table(schema.definitions[name])}`),
    '## Hook types',
    'Options go in `hook_config`. Under `hook_type_defaults`, each is written `default_<option>`, beside `default_output_length_threshold`.',
    ...hookTypesOf(schema).map(
      ([name, type]) =>
        `### ${name}${mark(type)}\n\n${type.description} Phase: ${type['x-phases'].join(', ')}.\n\n${table(type)}`,
    ),
  ]
  return `${parts.join('\n\n')}\n`
}
