import { textOf } from '../value/json'
import { pythonLength } from '../value/python-repr'
import type { Value } from '../value/value'

/** An output whose length and text are worked out at most once. */
export class Output {
  #length: number | undefined
  #text: string | undefined

  constructor(readonly value: Value) {}

  get length(): number {
    this.#length ??= pythonLength(this.value)
    return this.#length
  }

  get text(): string {
    this.#text ??= textOf(this.value)
    return this.#text
  }
}
