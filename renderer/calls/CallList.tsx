import { useVirtualizer } from '@tanstack/react-virtual'
import { type ComponentType, type ReactNode, useId, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { CallRow } from '../../shared/calls/row'
import type { ListQuery } from '../../shared/ipc/calls'
import { useSelection } from '../stores/selection'
import styles from './CallList.module.css'
import { type OnSelect, useListSelection } from './list-selection'
import { type Rows, useRows } from './rows'

export const ROW_HEIGHT = 44
const rowHeight = () => ROW_HEIGHT

interface CallListProps {
  label: string
  /** Must keep its identity until it changes. */
  query: ListQuery
  Row: ComponentType<{ row: CallRow }>
  onSelect: OnSelect
  /** Keeps new calls in view, while the list is scrolled to its end. */
  follow?: boolean
  /** What goes above the rows. */
  header?: (page: Rows) => ReactNode
}

/** Scrolls to a newly selected call, or after new rows. */
function useScrolling(scroller: HTMLElement | null, page: Rows | undefined, follow: boolean) {
  const seen = useRef<Rows>(undefined)
  const revealed = useRef<string>(undefined)
  useLayoutEffect(() => {
    if (!scroller || !page) return
    const before = seen.current
    seen.current = page
    const { scrollTop, clientHeight } = scroller
    const isNewList = before?.query !== page.query
    if (page.selectedIndex >= 0 && (isNewList || page.selected !== revealed.current)) {
      revealed.current = page.selected
      const top = page.selectedIndex * ROW_HEIGHT
      scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight))
    } else if (isNewList) scroller.scrollTop = 0
    else if (follow && before && page.total > before.total && !page.loading && !before.loading) {
      const wasAtEnd = scrollTop + clientHeight >= (before.matched - 0.5) * ROW_HEIGHT
      if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight
    }
  }, [scroller, page, follow])
}

/** A virtual list of calls, of which the window holds only the rows around those on screen. */
export function CallList({ label, query, Row, onSelect, follow = false, header }: CallListProps) {
  const id = useId()
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null)
  const [visible, setVisible] = useState({ first: 0, last: 0 })
  const callKey = useSelection((selection) => selection.callKey)
  const callKeys = useSelection((selection) => selection.callKeys)
  const selected = useMemo(() => new Set(callKeys), [callKeys])
  const page = useRows(query, visible, callKey)
  const count = page?.matched ?? 0
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller,
    estimateSize: rowHeight,
    overscan: 4,
    useFlushSync: false,
    onChange: ({ range }) => range && setVisible({ first: range.startIndex, last: range.endIndex }),
  })
  const { choose, onKeyDown } = useListSelection(query, page, onSelect)
  useScrolling(scroller, page, follow)

  const items = virtualizer
    .getVirtualItems()
    .map(({ index, start }) => ({ index, start, row: page?.rows[index - page.start] }))
  const active = items.find(({ row }) => row && row.key === callKey)
  return (
    <>
      {page && header?.(page)}
      <div
        ref={setScroller}
        role="listbox"
        aria-label={label}
        aria-multiselectable
        aria-activedescendant={active && `${id}-${active.index}`}
        tabIndex={0}
        hidden={count === 0}
        className={styles.list}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: count * ROW_HEIGHT }} role="presentation" />
        {items.map(
          ({ index, start, row }) =>
            row && (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
              <div
                key={row.key}
                id={`${id}-${index}`}
                role="option"
                aria-selected={selected.has(row.key)}
                aria-posinset={index + 1}
                aria-setsize={count}
                data-current={row.key === callKey}
                className={styles.row}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={(event) => choose(index, event)}
              >
                <Row row={row} />
              </div>
            ),
        )}
      </div>
    </>
  )
}
