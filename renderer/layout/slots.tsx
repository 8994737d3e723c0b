import { TrustBanner } from '../code/TrustBanner'
import { ProblemsPanel } from '../problems/ProblemsPanel'
import { PythonBanner } from '../problems/PythonBanner'
import { EmptyState } from '../ui/EmptyState'

/** What fills each part of the window. Each pane sits in a flex column of a fixed height, and scrolls itself. */
export const slots = {
  calls: <EmptyState title="Calls" />,

  hooks: <EmptyState title="Hooks" />,

  tools: <EmptyState title="Tools" />,

  call: <EmptyState title="Trace" />,

  hook: <EmptyState title="Hook" />,

  compare: <EmptyState title="Comparison" />,

  visual: <EmptyState title="Visual" />,

  problems: <ProblemsPanel />,

  /** In the toolbar, before the actions: live connections. */
  toolbarStatus: null,

  /** In the toolbar, before Save. */
  toolbarActions: null,

  /** Above the editor's views. */
  editorBanners: (
    <>
      <PythonBanner />
      <TrustBanner />
    </>
  ),
}
