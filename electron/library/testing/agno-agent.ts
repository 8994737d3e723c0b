import { createHookscope, retryWith, stopWith } from '../library'

// Builds one of Agno's set-ups from the library, with a scripted model, and notes the same events that Agno's run did.

const VERDICTS = { RetryAgentRun: 'retry', StopAgentRun: 'stop', OutputCheckError: 'fail' }
const THROWN_BY_TOOLS = { RetryAgentRun: retryWith, StopAgentRun: stopWith }

function raise({ type, message }) {
  if (type in VERDICTS) return { [VERDICTS[type]]: message }
  throw new Error(message)
}

const inMode = (spec, work) => (spec.async ? (...args) => Promise.resolve().then(() => work(...args)) : work)

function toolHook(phase, spec, events) {
  let calls = 0
  const run = ({ call, output, failed }) => {
    const outcome = phase === 'post' ? { result: failed ? null : output, error: failed ? output : null } : {}
    events.push({ at: `${phase}_hook`, args: { ...call.arguments }, ...outcome })
    Object.assign(call.arguments, spec.mutate_args)
    if (spec.raise && calls++ < (spec.raise.first_n_calls ?? Number.POSITIVE_INFINITY)) return raise(spec.raise)
    return spec.set_result ? { output: spec.set_result } : undefined
  }
  const keys = { conditions: { tool_name: 'add' }, run_on: phase === 'post' ? 'always' : undefined }
  return { name: `${phase}_hook`, phase, run: inMode(spec, run), ...keys }
}

function wrapper(spec, conditions, events) {
  const { name } = spec
  async function run({ call, next }) {
    events.push({ at: `${name}:enter`, args: { ...call.arguments } })
    if (spec.raise_before) return raise(spec.raise_before)
    Object.assign(call.arguments, spec.mutate_args)
    for (let pass = 0; pass < (spec.next_calls ?? 1); pass++) {
      try {
        const { output } = await next(spec.pass_args && { ...call.arguments, ...spec.pass_args })
        events.push({ at: `${name}:next_returned`, result: output })
      } catch (error) {
        events.push({ at: `${name}:next_raised`, message: error.message })
        if (spec.catch_and_return) return { output: spec.catch_and_return }
        throw error
      }
    }
    if (spec.raise_after) return raise(spec.raise_after)
    return spec.return ? { output: spec.return } : undefined
  }
  return { name, phase: 'around', conditions, run }
}

function responseHook(spec, events) {
  const run = (input) => {
    events.push({ at: spec.name, content: input.output })
    if (spec.set_content) input.output = spec.set_content
    return spec.raise && raise(spec.raise)
  }
  return { name: spec.name, phase: 'response', run }
}

function hooksOf({ tool, agent = {}, team = {} }, events) {
  const wrappers = (owner, conditions) => (owner.tool_hooks ?? []).map((spec) => wrapper(spec, conditions, events))
  return [
    ...['pre', 'post'].flatMap((phase) =>
      tool[`${phase}_hook`] ? toolHook(phase, tool[`${phase}_hook`], events) : [],
    ),
    ...wrappers(team, { team: 'team' }),
    ...wrappers(agent, { agent: 'member' }),
    ...wrappers(tool, { tool_name: 'add' }),
    ...(agent.post_hooks ?? []).map((spec) => responseHook(spec, events)),
  ]
}

/** Plays a model's turns until it has said something or the run is stopped. */
async function converse(run, { turns, input, at, agent }, events) {
  let messages = [{ role: 'user', content: input }]
  for (const turn of turns.flatMap((each) => Array(each.repeat ?? 1).fill(each))) {
    events.push({ at, new_messages: messages })
    if (turn.say) return run.respond(turn.say, { agent })
    const outcomes = []
    for (const { tool = 'add', args } of turn.calls) outcomes.push(await run.call(tool, args, { agent }))
    if (outcomes.some(({ status }) => status === 'stopped')) return run.respond('', { agent })
    messages = outcomes.map(({ status, content }) => ({ role: 'tool', content, is_error: status !== 'ok' }))
  }
}

export async function playAgno(setup) {
  const { tool, team, input, calls } = setup
  const events = []
  const add = inMode(tool, (args) => {
    events.push({ at: 'entrypoint', args })
    if (tool.raise) throw THROWN_BY_TOOLS[tool.raise.type]?.(tool.raise.message) ?? new Error(tool.raise.message)
    return tool.return ?? args.a + args.b
  })
  const member = (task) => converse(run, { turns: setup.model, input: task, at: 'model', agent: 'member' }, events)
  const tools = { add, delegate_task_to_member: async ({ task }) => (await member(task)).content }
  const run = (await createHookscope({ tools, hooks: hooksOf(setup, events) })).startRun({ team: team && 'team' })

  let outcome = {}
  if (team) outcome = await converse(run, { turns: team.model, input, at: 'leader_model', agent: 'leader' }, events)
  else if (calls) for (const args of calls) outcome = await run.call('add', args)
  else outcome = await member(input)
  return { events, ...outcome }
}
