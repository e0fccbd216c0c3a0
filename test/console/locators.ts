export const box = (within, name) => within.getByRole('textbox', { name, exact: true });
export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const press = (within, name) => button(within, name).click();
export const card = (page, name) => page.getByRole('region', { name, exact: true });
