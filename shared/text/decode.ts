import { InputError } from './errors'

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be'

/** How a file was saved. */
export interface TextForm {
  encoding: Encoding
  bom: boolean
}

export interface DecodedText extends TextForm {
  text: string
}

/** Reads the byte order mark; without one, UTF-16 shows as a zero beside the first (ASCII) character. */
export function detectEncoding(bytes: Uint8Array): TextForm {
  const [first, second, third, fourth] = bytes
  if ((first === 0 && second === 0 && (third || fourth)) || (first && third === 0 && fourth === 0)) {
    throw new InputError('The file is UTF-32 or is not text. Save it as UTF-8.')
  }
  if (first === 0xef && second === 0xbb && third === 0xbf) return { encoding: 'utf-8', bom: true }
  if (first === 0xff && second === 0xfe) return { encoding: 'utf-16le', bom: true }
  if (first === 0xfe && second === 0xff) return { encoding: 'utf-16be', bom: true }
  if (first && second === 0) return { encoding: 'utf-16le', bom: false }
  if (first === 0 && second) return { encoding: 'utf-16be', bom: false }
  return { encoding: 'utf-8', bom: false }
}

/** The text without its byte order mark. Bytes that are not valid are refused, since guessing would change the text. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const form = detectEncoding(bytes)
  try {
    return { text: new TextDecoder(form.encoding, { fatal: true }).decode(bytes), ...form }
  } catch {
    const lossy = new TextDecoder(form.encoding).decode(bytes)
    const line = lossy.slice(0, lossy.indexOf('\ufffd')).split('\n').length
    throw new InputError(`Line ${line} is not valid ${form.encoding.toUpperCase()}. Save the file as UTF-8.`)
  }
}

export function encodeText(text: string, { encoding, bom }: TextForm = { encoding: 'utf-8', bom: false }): Uint8Array {
  const marked = bom ? `\ufeff${text}` : text
  if (encoding === 'utf-8') return new TextEncoder().encode(marked)
  const view = new DataView(new ArrayBuffer(marked.length * 2))
  for (let index = 0; index < marked.length; index++) {
    view.setUint16(index * 2, marked.charCodeAt(index), encoding === 'utf-16le')
  }
  return new Uint8Array(view.buffer)
}
