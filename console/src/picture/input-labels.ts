import { withFieldName } from '../components/field-problem';

interface Labelled {
  name: string;
  label: string;
  fields?: Labelled[];
}

/** An action's error begins with the path of the input at fault, which its user knows only by the form's labels. */
export function withInputLabels(message: string, inputs: Labelled[] | undefined): string {
  const [start, path] = /^input\.(.+?): /.exec(message) ?? [];
  if (!inputs || !start || !path) return message;
  const labels: string[] = [];
  let fields = inputs;
  for (const key of path.split(/\.|(?=\[\d+\])/)) {
    if (key.startsWith('[')) {
      labels.push(String(parseInt(key.slice(1)) + 1));
      continue;
    }
    const field = fields.find(({ name }) => name === key);
    // Such as a name with dots in it, or a field that the app has lost.
    if (!field && labels.length === 0) return message;
    labels.push(field?.label ?? key);
    fields = field?.fields ?? [];
  }
  return withFieldName(labels.join(' → '), message.slice(start.length));
}
