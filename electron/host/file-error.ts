import { InputError, messageOf } from '../../shared/text/errors'

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  ENOTDIR: 'Part of its path is not a folder.',
  EISDIR: 'It is a folder, not a file.',
  EACCES: 'Permission was denied.',
  EPERM: 'Permission was denied.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk quota is used up.',
}

/** Names the file in an error from the system or from its content. Any other error is a bug, and stays as it is. */
export function fileError(path: string, error: unknown): unknown {
  const code = error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined
  if (code === undefined && !(error instanceof InputError)) return error
  return new InputError(`${path}: ${CAUSES[code ?? ''] ?? messageOf(error)}`, { cause: error })
}
