import './styles/base.css'
import { createRoot } from 'react-dom/client'
import { features } from './features'
import { App } from './layout/App'

for (const start of features) start()

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
