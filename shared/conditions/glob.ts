/** Matches a whole text, where `*` is any run of characters and, if asked, `?` is any one. Never backtracks far. */
export function matchesGlob(pattern: string, text: string, options?: { questionMark?: boolean }): boolean {
  const wanted = Array.from(pattern)
  const given = Array.from(text)
  let at = 0
  let star = -1
  let resume = 0
  for (let index = 0; index < given.length; ) {
    if (wanted[at] === '*') {
      star = at++
      resume = index
    } else if (wanted[at] === given[index] || (options?.questionMark && wanted[at] === '?')) {
      at++
      index++
    } else if (star >= 0) {
      at = star + 1
      index = ++resume
    } else {
      return false
    }
  }
  return wanted.slice(at).every((character) => character === '*')
}
