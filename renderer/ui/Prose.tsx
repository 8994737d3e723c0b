/** What is in quotation marks is the user's own text, which may run from right to left. */
const isolateQuoted = (text: string) =>
  text.split(/(?<=“)([^“”]+)(?=”)/).map((part, index) => (index % 2 ? <bdi key={index}>{part}</bdi> : part))

/** A message whose names are in backticks, with those names set as code. */
export function Prose({ children }: { children: string }) {
  return children
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : isolateQuoted(part)))
}
