// Apart from the channels, whose schemas would bring zod into the page.
export const MENU_NAMES = ['File', 'Edit', 'View', 'Run', 'Help'] as const
export type MenuName = (typeof MENU_NAMES)[number]
