import { defineMessages } from '../messages';

const say = defineMessages({
  subject: { en: '“{name}” {problem}', ru: '«{name}»: {problem}' },
  heading: { en: '{name}: {problem}', ru: '«{name}»: {problem}' },
});

/** Most of the API's English messages about a field begin with a verb, and lack only their subject. */
const LACKS_SUBJECT =
  /^(is|must|has|holds|needs|cannot|may|would|does|reads|finds|gives|takes|names|uses|leads|starts|begins|ends) /;

/** A field's name with what is wrong with it, as in `“Condition” is required`. */
export const withFieldName = (name: string, problem: string): string =>
  (LACKS_SUBJECT.test(problem) ? say.subject : say.heading)({ name, problem });
