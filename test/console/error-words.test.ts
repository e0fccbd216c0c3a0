import { expect, test } from 'vitest';
import { withInputLabels } from '../../console/src/picture/input-labels.js';

const INPUTS = [
  { name: 'text', label: 'Text' },
  { name: 'buttons', label: 'Buttons', fields: [{ name: 'url', label: 'Link' }] },
  { name: 'cells', label: 'Values' },
];

test.each([
  ['input.text: is required: see', '“Text” is required: see'],
  ['input.text: the date has no year', 'Text: the date has no year'],
  ['input.buttons[1].url: is wrong', '“Buttons → 2 → Link” is wrong'],
  ['input.cells.Order no: is wrong', '“Values → Order no” is wrong'],
  ['input.gone: is not a known field', 'input.gone: is not a known field'],
  ['Bad input.text: no', 'Bad input.text: no'],
])('the error "%s" of an action is shown as "%s"', (message, shown) => {
  expect(withInputLabels(message, INPUTS)).toBe(shown);
});
