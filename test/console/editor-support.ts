import { button, card } from './locators.js';

const pageOf = (within) => within.page?.() ?? within;

export async function addStep(within, kind, key, adding = 'Add a step') {
  await button(within, adding).click();
  await pageOf(within).getByRole('menu', { name: adding, exact: true }).getByRole('menuitem', { name: kind }).click();
  return card(pageOf(within), key);
}

/** `field` is a path and its value, as the picker lists them. */
export async function pick(within, label, field) {
  await button(within, `Pick a field for ${label}`).click();
  await button(pageOf(within), field).click();
}

export async function save(page, name = 'Save') {
  await button(page, name).click();
  await page.waitForURL(/\/bundles\/[\da-f-]{36}$/);
}
