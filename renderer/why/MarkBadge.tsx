import { MARK_LABELS, type Mark } from '../../shared/explain/marks'
import { Badge } from '../ui/Badge'
import { LOOKS } from './looks'

export function MarkBadge({ mark }: { mark: Mark }) {
  return <Badge {...LOOKS[mark]}>{MARK_LABELS[mark]}</Badge>
}
