/** A message whose names are in backticks, with those names set as code. */
export function Prose({ children }: { children: string }) {
  return children.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))
}
