import { CallsPane } from '../calls/CallsPane'
import { TrustBanner } from '../code/TrustBanner'
import { ComparePane } from '../compare/ComparePane'
import { LastGoodBadge } from '../compare/ConfigStatus'
import { ReplayButton } from '../compare/ReplayButton'
import { ProblemsPanel } from '../problems/ProblemsPanel'
import { PythonBanner } from '../problems/PythonBanner'
import { LiveStatus } from '../recordings/LiveStatus'
import { RunButton } from '../run/RunButton'
import { ToolsPane } from '../tools/ToolsPane'
import { TracePane } from '../trace/TracePane'
import { VisualView } from '../visual/VisualView'
import { HookList } from '../why/HookList'
import { HookPane } from '../why/HookPane'

/** What fills each part of the window. Each pane sits in a flex column of a fixed height, and scrolls itself. */
export const slots = {
  calls: <CallsPane />,
  hooks: <HookList />,
  tools: <ToolsPane />,
  call: <TracePane />,
  hook: <HookPane />,
  compare: <ComparePane />,
  visual: <VisualView />,
  problems: <ProblemsPanel />,
  /** In the toolbar, before the actions: what is live, and which config is in force. */
  toolbarStatus: (
    <>
      <LastGoodBadge />
      <LiveStatus />
    </>
  ),
  /** In the toolbar, before Save. */
  toolbarActions: (
    <>
      <RunButton />
      <ReplayButton />
    </>
  ),
  /** Above the editor's views. */
  editorBanners: (
    <>
      <PythonBanner />
      <TrustBanner />
    </>
  ),
}
