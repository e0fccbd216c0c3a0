import { expect, test } from 'vitest';
import { FIELD_TYPES } from '../../src/catalog/field.js';
import { field } from '../../src/catalog/fields.js';
import { defineStep, STEP_KINDS, stepsField } from '../../src/catalog/step-kind.js';
import { done } from '../../src/catalog/step-result.js';
import { Endpoint } from '../../src/endpoints/endpoint.entity.js';
import { sharedBrowser } from '../console/browser.js';
import { addStep, pick, save } from '../console/editor-support.js';
import { choose, setCondition } from '../console/field-support.js';
import { box, button, card } from '../console/locators.js';
import { EditorPage } from '../support/editor.js';

const named = (en, more = {}) => ({ label: { en, ru: en }, ...more });
const words = (options) => Object.fromEntries(Object.entries(options).map(([value, en]) => [value, { en, ru: en }]));
const fold = { en: 'Rarely needed', ru: 'Нужно редко' };
const shipped = [];

const parcel = defineStep({
  type: 'parcel',
  label: { en: 'Ship a parcel', ru: 'Отправить посылку' },
  help: { en: 'Books a courier.', ru: 'Вызывает курьера.' },
  summary: {
    en: 'Ship {copies, plural, one {# parcel} other {# parcels}} to {to} by {speed}{payment, select, none {} other {, {payment}}}',
    ru: 'Отправить {copies, plural, one {# посылку} few {# посылки} many {# посылок} other {# посылки}}: {to}, {speed}{payment, select, none {} other {, {payment}}}',
  },
  icon: 'no-such-icon',
  fields: {
    account: field.text(named('Account')),
    pin: field.secret(named('PIN')),
    to: field.template(named('Recipient')),
    weight: field.expression(named('Weight')),
    copies: field.integer(named('Copies', { min: 1, max: 9 })).default(1),
    speed: field.choice(named('Speed', { options: words({ road: 'Road', air: 'Air' }) })).default('road'),
    flight: field.text(named('Flight', { showIf: { field: 'speed', is: ['air'] } })).optional(),
    insured: field.boolean(named('Insured')),
    days: field.choices(named('Days', { options: words({ mon: 'Monday', tue: 'Tuesday' }) })).default(['mon']),
    tell: field.reference(named('Tell', { source: { path: '/api/endpoints' }, entity: Endpoint })).optional(),
    contents: field.json(named('Contents')).optional(),
    door: field.text(named('Door')).optional(),
    locker: field.integer(named('Locker', { min: 1 })).optional(),
    size: field
      .object(
        named('Size', {
          fields: { wide: field.integer(named('Width', { min: 1 })), high: field.integer(named('Height', { min: 1 })) },
        }),
      )
      .default({ wide: 10, high: 20 }),
    payment: field
      .variant(
        named('Payment', {
          variants: {
            cash: named('in cash', { fields: {} }),
            card: named('by card', { fields: { holder: field.text(named('Holder')) } }),
          },
        }),
      )
      .optional(),
    stops: field.list(named('Stop', { max: 5, fields: { town: field.template(named('Town')) } })),
    after: stepsField(named('Steps for each parcel', { isLoop: true, sees: ['item', 'index'] })),
    tags: field.pairs(named('Tags', { fold, rowName: { en: 'tag', ru: 'тег' } })).optional(),
    script: field.text(named('Script', { fold, control: 'code' })).optional(),
    note: field.text(named('Note', { fold, control: 'no-such-control' })).optional(),
    internal: field.text(named('Internal', { isHidden: true })).default('kept'),
  },
  oneOf: { label: { en: 'Leave it', ru: 'Оставить' }, fields: words({ door: 'At a door', locker: 'In a locker' }) },
  effect: {
    on: 'outside',
    warning: { en: 'This really books a courier.', ru: 'Курьер будет вызван по-настоящему.' },
    preview: async ({ to }, context) => done([await context.render(to, 'to')]),
  },
  async run({ to }, context) {
    shipped.push(await context.render(to, 'to'));
    return done(shipped.slice(-1));
  },
  passes: ({ after }, items) => items.map((item) => ({ steps: after, item })),
});
STEP_KINDS.add(parcel);

const visit = sharedBrowser();

test('a kind that the console has never heard of gets a form, a summary, a picker and a trial', async () => {
  expect(new Set(Object.values(parcel.fields).map(({ spec }) => spec.type))).toEqual(new Set(FIELD_TYPES));
  const { world, me, page } = await visit();
  const endpoint = await me.post('/endpoints', { name: 'Chat', url: world.partner.route().url });
  const editor = await new EditorPage(page).open();
  await box(page, 'Bundle name').fill('Parcels');
  await box(page, 'Sample event').fill('{"name": "Ann"}');
  const value = await addStep(page, 'Work out a value', 'value');
  await box(value, 'Value').fill('3');
  const step = await addStep(page, 'Ship a parcel', 'parcel');
  await editor.step('parcel').getByText('Ship 1 parcel to … by Road', { exact: true }).waitFor();
  expect(await box(step, 'Copies').getAttribute('placeholder')).toBe('1');
  expect([await box(step, 'Flight').count(), await box(step, 'Internal').count()]).toEqual([0, 0]);

  await box(step, 'Account').fill('shop');
  await step.getByLabel('PIN', { exact: true }).fill('a secret pin');
  await pick(step, 'Recipient', 'trigger.body.name Ann');
  await box(step, 'Weight').fill('steps.value.body');
  await box(step, 'Copies').fill('2');
  await choose(step, 'Speed', 'Air');
  await box(step, 'Flight').fill('LH 1');
  await choose(step, 'Speed', 'Road');
  await choose(step, 'Speed', 'Air');
  await step.getByLabel('Tuesday').check();
  await choose(step, 'Tell', 'Chat');
  await choose(step, 'Contents', 'Fields that I choose');
  await button(step, 'Add a field').click();
  await page.keyboard.type('kilos');
  await box(step, 'Value of field 1').fill('{{ steps.value.body }}');
  await box(step, 'Door').fill('Back');
  await choose(step, 'Leave it', 'In a locker');
  await box(step, 'Locker').fill('7');
  await box(step, 'Width').fill('15');
  await choose(step, 'Payment', 'by card');
  for (const [at, town] of ['Ulm', 'Bonn'].entries()) {
    await button(step, 'Add a stop').click();
    await box(step.getByRole('group', { name: `Stop ${at + 1}` }), 'Town').fill(town);
  }
  await button(step, 'Remove stop 1').click();
  await step.getByText('Rarely needed').click();
  await button(step, 'Add a tag').click();
  await page.keyboard.type('fragile');
  await box(step, 'Value of tag 1').fill('yes');
  await box(step, 'Script').fill('return 1;');
  await box(step, 'Note').fill('{{ steps.value.body }}');
  await editor.step('parcel').getByText('Ship 2 parcels to [Name] by Air, by card').waitFor();

  await button(page, 'Save').click();
  await step.getByText('Required', { exact: true }).waitFor();
  expect(await box(step, 'Holder').getAttribute('aria-invalid')).toBe('true');
  await box(step, 'Holder').fill('Ann');

  await step.getByRole('group', { name: 'Preview' }).getByText('"Ann"').waitFor();
  await step.getByText('This really books a courier.').waitFor();
  expect(shipped).toEqual([]);
  await button(step, 'Test this step').click();
  await step.getByText('The test worked').waitFor();
  expect(shipped).toEqual(['Ann']);

  const inner = await editor.addStep('Filter', { inLoop: 'parcel' });
  await setCondition(inner, ['The whole item', 'is filled in']);
  await editor.rename('value', 'kilos');
  await save(page);

  const [{ id, steps }] = (await me.get('/bundles')).items;
  expect(steps[1]).toMatchObject({
    account: 'shop',
    pin: '********',
    to: '{{ trigger.body.name }}',
    weight: 'steps.kilos.body',
    copies: 2,
    speed: 'air',
    flight: 'LH 1',
    insured: false,
    days: ['mon', 'tue'],
    tell: endpoint.id,
    contents: { kilos: '{{ steps.kilos.body }}' },
    door: null,
    locker: 7,
    size: { wide: 15, high: 20 },
    payment: { type: 'card', holder: 'Ann' },
    stops: [{ town: 'Bonn' }],
    after: [{ key: 'filter', when: '$is(item, "not empty")' }],
    tags: { fragile: 'yes' },
    script: 'return 1;',
    note: '{{ steps.value.body }}',
    internal: 'kept',
  });

  await page.goto(`/bundles/${id}/edit?step=filter`);
  await box(card(page, 'filter'), 'Field of condition 1').waitFor();
  await editor.openStep('parcel');
  expect(await box(step, 'Locker').inputValue()).toBe('7');
  await box(step, 'Script').waitFor();
  await save(page);
  expect((await me.get(`/bundles/${id}`)).steps).toEqual(steps);

  await page.goto(`/bundles/${id}/edit?step=parcel`);
  await choose(step, 'Speed', 'Road');
  await save(page);
  expect((await me.get(`/bundles/${id}`)).steps[1]).toMatchObject({ speed: 'road', flight: null });
});

test("the order of a bundle's events is chosen in plain words", async () => {
  const { me, page } = await visit();
  const bundle = await me.bundle({ steps: [] });
  const saved = [];
  for (const label of [
    'When a field that I choose is the same',
    'Do not keep them in order',
    'When they have the same id',
  ]) {
    await page.goto(`${bundle.path}/edit`);
    const policy = await new EditorPage(page).openSettings();
    await choose(policy, 'Keep one record’s events in order', label);
    if (saved.length === 0) await box(policy, 'What names the record').fill('trigger.body.customer');
    await save(page);
    saved.push((await bundle.read()).policy.orderBy);
  }
  expect(saved).toEqual(['trigger.body.customer', false, null]);
});
