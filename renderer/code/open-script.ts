import { create, type StoreApi, type UseBoundStore } from 'zustand'
import type { CodeFile } from '../../shared/ipc/code'
import { InputError } from '../../shared/text/errors'
import { monaco } from '../editor/monaco'
import { request } from '../ipc'
import { templateFor } from './script-template'

interface ScriptState {
  /** The file that the text in the editor started from. */
  base: CodeFile
  dirty: boolean
  /** What another program has put in its place, while there were unsaved edits. */
  conflict?: CodeFile
}

/** A script in the editor, and how it stands to its file. */
export class OpenScript {
  readonly model: monaco.editor.ITextModel
  readonly useState: UseBoundStore<StoreApi<ScriptState>>
  #savedText: string | undefined

  constructor(file: CodeFile) {
    this.model = monaco.editor.createModel(file.text ?? templateFor(file.path), undefined, monaco.Uri.file(file.path))
    this.useState = create<ScriptState>(() => ({ base: file, dirty: file.text === undefined }))
    this.#savedText = file.text === undefined ? undefined : this.model.getValue()
    this.model.onDidChangeContent(() => this.#noteText())
  }

  async save(): Promise<void> {
    const { path, stamp } = this.useState.getState().base
    const text = this.model.getValue()
    const { written, file } = await request('script.save', { path, stamp, text })
    if (written) return this.#rebase(file, text)
    this.useState.setState({ conflict: file })
    throw new InputError(`${path} was changed by another program, and was not saved. Choose a version in its tab.`)
  }

  /** Hears that the file has changed on the disk. */
  follow(file: CodeFile): void {
    const { base, dirty } = this.useState.getState()
    if (file.stamp === base.stamp) this.useState.setState({ conflict: undefined })
    else if (file.text === undefined) this.keepOver(file)
    else if (dirty) this.useState.setState({ conflict: file })
    else this.reload(file)
  }

  /** Takes the file's text, as a step that can be undone. */
  reload(file: CodeFile): void {
    this.model.pushStackElement()
    this.model.pushEditOperations(null, [{ range: this.model.getFullModelRange(), text: file.text ?? '' }], () => null)
    this.model.pushStackElement()
    this.#rebase(file, this.model.getValue())
  }

  /** Keeps the editor's text, which the next save writes over this file. */
  keepOver(file: CodeFile): void {
    this.#rebase(file, file.text)
  }

  #rebase(base: CodeFile, savedText: string | undefined): void {
    this.#savedText = savedText
    this.useState.setState({ base, conflict: undefined })
    this.#noteText()
  }

  #noteText(): void {
    this.useState.setState({ dirty: this.model.getValue() !== this.#savedText })
  }
}
