import type { Locator } from '@playwright/test'
import type { App } from './app'
import { expect } from './test'

/** A hook's row in the outline, with its form while that is open. */
export const hookRow = (app: App, name: string) => app.pane('Config').getByRole('listitem', { name, exact: true })

export const summaryOf = (app: App, name: string) => hookRow(app, name).locator('[data-summary]')

export const outlineNames = (app: App) => app.pane('Config').locator('[data-summary] > code')

export const field = (within: Locator, label: string) => within.getByLabel(label, { exact: true })

export const configOf = async (app: App) => JSON.parse(await app.text())

export async function openHook(app: App, name: string): Promise<Locator> {
  if ((await summaryOf(app, name).getAttribute('aria-expanded')) === 'false') await summaryOf(app, name).click()
  return hookRow(app, name)
}

/** Adds a hook from the gallery, and gives its form. `scope` is a kind's label and a suggested name. */
export async function addHook(app: App, title: string, scope?: [kind: string, name: string]): Promise<Locator> {
  await app.pane('Config').getByRole('button', { name: 'Add hook' }).click()
  const gallery = app.page.getByRole('dialog', { name: 'Add a hook' })
  if (scope) {
    await gallery.getByRole('radio', { name: scope[0] }).click()
    await gallery.getByRole('option').getByText(scope[1], { exact: true }).click()
  }
  await gallery.getByText(title, { exact: true }).first().click()
  const form = app
    .pane('Config')
    .getByRole('listitem')
    .filter({ has: app.page.getByLabel('Name', { exact: true }) })
  await expect(field(form, 'Name')).toBeFocused()
  return form
}

export async function addCondition(app: App, form: Locator, title: string): Promise<Locator> {
  await form.getByRole('button', { name: 'Add condition' }).click()
  await app.page.getByRole('menuitem', { name: title, exact: true }).click()
  return form.getByRole('group', { name: title, exact: true }).last()
}
