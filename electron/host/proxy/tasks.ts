import { randomUUID } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { valuesEqual } from '../../../shared/value/equal'
import { objectField, textField } from '../../../shared/value/fields'
import { isObject, type Value, type ValueObject } from '../../../shared/value/value'
import { changed, ERROR_CODES, errorReply, type Message, resultReply, withId } from '../mcp/messages'
import { mapMembers, type Redact } from './redact-reply'
import { RELATED_TASK } from './rewrite-reply'

const KEPT_RESULTS = 1000

interface Task {
  reply: Promise<Message>
  /** Set where hooks answered, and the server has never heard of the task. */
  local?: ValueObject
}

function asResultOf(taskId: string, reply: Message): Message {
  const { result } = reply.body
  if (!isObject(result) || objectField(result._meta)[RELATED_TASK]) return reply
  return changed(reply, { result: { ...result, _meta: { ...objectField(result._meta), [RELATED_TASK]: { taskId } } } })
}

/** Calls whose result the client fetches later. It gets what hooks made of it, and never the server's own copy. */
export class Tasks {
  readonly #running = new Map<string, Task>()
  readonly #finished = new LRUCache<string, Task>({ max: KEPT_RESULTS })

  add(taskId: string, reply: Promise<Message>): void {
    this.#running.set(taskId, { reply })
    void reply.then(() => {
      this.#running.delete(taskId)
      this.#finished.set(taskId, { reply })
    })
  }

  /** A client that asked for a task can read no other answer. It fetches the result only of a `completed` one. */
  addFinished(id: Value, reply: Message): Message {
    const now = new Date().toISOString()
    const taskId = `hookscope-${randomUUID()}`
    const task = { taskId, status: 'completed', ttl: null, createdAt: now, lastUpdatedAt: now }
    this.#finished.set(taskId, { reply: Promise.resolve(asResultOf(taskId, reply)), local: task })
    return resultReply(id, { task })
  }

  /** The answer to a `tasks/…` request, unless it is the server's to give. */
  answer(method: string, id: Value, params: Value | undefined): Promise<Message> | undefined {
    const taskId = textField(objectField(params).taskId) ?? ''
    const task = this.#running.get(taskId) ?? this.#finished.get(taskId)
    const refuse = (message: string) => Promise.resolve(errorReply(id, ERROR_CODES.invalidParams, message))
    if (method === 'tasks/result') {
      return task?.reply.then((reply) => withId(reply, id)) ?? refuse(`This connection holds no task ${taskId}.`)
    }
    if (!task?.local) return undefined
    return method === 'tasks/get' ? Promise.resolve(resultReply(id, task.local)) : refuse('The task has completed.')
  }
}

/** A failed task's `statusMessage` holds the tool's error text. */
export function redactStatus(message: Message, redact: Redact): Message {
  const visit = (value: Value, key?: string): Value => {
    if (key === 'statusMessage') return redact(value)
    if (Array.isArray(value)) return value.map((item) => visit(item))
    return isObject(value) ? mapMembers(value, visit) : value
  }
  const body = mapMembers(message.body, visit)
  return valuesEqual(body, message.body) ? message : { body }
}
