import { autocompletion } from '@codemirror/autocomplete';
import { insertNewline, standardKeymap } from '@codemirror/commands';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { ActionIcon, Popover } from '@mantine/core';
import { IconWand } from '@tabler/icons-react';
import { useEffectEvent, useId, useLayoutEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { defineMessages } from '../../messages';
import type { PickingProps } from '../inputs/PickingInput';
import { lookOf, needsPreview, type Look } from '../mapping/looks';
import { readMapped } from '../mapping/mapped';
import { useMapping, type Mapping } from '../mapping/mapping';
import { expressionInWords, templateInWords } from '../mapping/names';
import { Picker } from '../mapping/Picker';
import { PillMenu } from '../mapping/PillMenu';
import { usePreviews } from '../mapping/previews';
import type { Span } from '../mapping/scan';
import { insertion, isBare, spansOf, spanText } from '../mapping/syntax';
import { complete } from './completion';
import { pills, setLooks, setTyping } from './pills';
import { labelling, useTextEditor } from './text-editor';
import { TextFrame } from './TextFrame';

const say = defineMessages({
  convert: { en: 'Convert the value', ru: 'Преобразовать значение' },
  convertIn: { en: 'Convert the value in {label}', ru: 'Преобразовать значение в «{label}»' },
  notClosed: {
    en: "A formula that begins with '{{' must end with '}}'.",
    ru: "Формула, начатая с '{{', должна заканчиваться на '}}'.",
  },
  gives: { en: 'With the sample: {value}', ru: 'На примере: {value}' },
});

interface Context extends Pick<PickingProps, 'syntax' | 'wanted' | 'minRows'> {
  mapping: Mapping;
  openMenu: (position: number) => void;
  openPicker: () => void;
}

function setUp(latest: () => Context): Extension {
  const { syntax, minRows = 1 } = latest();
  const enter = minRows > 1 ? insertNewline : (): boolean => true;
  return [
    autocompletion({ override: [(context) => complete(context, latest)], icons: false }),
    keymap.of([{ key: 'Enter', run: enter, shift: enter }, ...standardKeymap]),
    pills(syntax, (position) => latest().openMenu(position)),
    EditorView.domEventHandlers({
      click(_event, { state }) {
        if (latest().wanted && state.doc.length === 0) latest().openPicker();
      },
    }),
  ];
}

/** Underlines the word at which the server gave up, or else the whole expression. */
function diagnosticOf(text: string, span: Span, message: string, position: number | undefined): Diagnostic {
  const start = text.indexOf(span.source, span.from);
  if (position === undefined || start < 0) return { ...span, severity: 'error', message, source: undefined };
  const before = span.source.slice(0, position);
  const length = /\w+$|.$/s.exec(before)?.[0].length ?? 0;
  return { from: start + before.length - length, to: start + before.length, severity: 'error', message };
}

/** A text whose mapped values are pills. */
export function PillInput(props: PickingProps): ReactNode {
  const { value, onChange, syntax, wanted, minRows = 1, placeholder = '' } = props;
  const label = props.label ?? props['aria-label'] ?? '';
  const id = useId();
  const [isPicking, setPicking] = useState(false);
  const [menuAt, setMenuAt] = useState<number>();
  const mapping = useMapping();

  const spans = spansOf(value, syntax);
  const sources = spans.map(({ source }) => source);
  const previews = usePreviews(
    sources.filter((source) => needsPreview(source, mapping)),
    mapping,
  );
  const looks = new Map(sources.map((source) => [source, lookOf(source, mapping, previews.get(source))]));
  const allLooks = [...looks.values()];
  const formula = isBare(value, syntax) ? allLooks.find(({ kind }) => kind === 'formula') : undefined;
  const error = allLooks.find((look) => look.error)?.error ?? props.error;
  const isOpen = syntax === 'template' && value.includes('{{', spans.at(-1)?.to);
  const result = formula?.value === undefined ? undefined : say.gives({ value: formula.value });

  const openMenu = (position: number): void => {
    const at = spans.findLastIndex(({ from }) => from <= position);
    setMenuAt(Math.max(0, at));
  };
  const { hostRef, viewRef } = useTextEditor({
    value,
    onChange,
    placeholder:
      syntax === 'expression' && placeholder.includes('.')
        ? expressionInWords(placeholder)
        : templateInWords(placeholder),
    attributes: { ...labelling(id, label, Boolean(error)), 'aria-multiline': String(minRows > 1) },
    setUp,
    context: { syntax, wanted, minRows, mapping, openMenu, openPicker: () => setPicking(true) },
  });

  const showLooks = useEffectEvent(() => {
    const view = viewRef.current as EditorView;
    const diagnostics = spans.flatMap((span) => {
      const message = looks.get(span.source)?.error;
      return message ? [diagnosticOf(value, span, message, previews.get(span.source)?.position)] : [];
    });
    view.dispatch({ effects: setLooks.of(looks) }, setDiagnostics(view.state, diagnostics));
  });
  const looksJson = JSON.stringify([...looks]);
  useLayoutEffect(() => showLooks(), [looksJson]);

  const pick = (source: string): void => {
    const view = viewRef.current as EditorView;
    // In a field for one value, a second one takes the place of the first.
    const holdsOne = syntax === 'expression' || wanted !== undefined;
    const replacesAll = holdsOne && sources.length === 1 && readMapped(sources[0] ?? '');
    const { from, to } = replacesAll ? { from: 0, to: value.length } : view.state.selection.main;
    const insert = insertion(source, value.slice(0, from), syntax);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      effects: setTyping.of(false),
    });
    view.focus();
  };

  const opened = menuAt === undefined ? undefined : spans[menuAt];
  const replace = ({ from, to }: Span, text: string): void => onChange(value.slice(0, from) + text + value.slice(to));
  const closeMenu = (): void => {
    setMenuAt(undefined);
    viewRef.current?.focus();
  };
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    closeMenu();
  };
  const remove = (span: Span): void => {
    closeMenu();
    replace(span, '');
  };
  const editAsFormula = ({ to }: Span): void => {
    closeMenu();
    const anchor = isBare(value, syntax) ? to : value.slice(0, to - 2).trimEnd().length;
    viewRef.current?.dispatch({ selection: { anchor }, effects: setTyping.of(true) });
  };

  const buttons = (
    <>
      {spans.length > 0 && !formula && (
        <Popover
          opened={Boolean(opened)}
          onDismiss={() => setMenuAt(undefined)}
          position="bottom-end"
          shadow="md"
          trapFocus
        >
          <Popover.Target>
            <ActionIcon
              variant="subtle"
              color="gray"
              title={say.convert()}
              aria-label={say.convertIn({ label })}
              onClick={() => (opened ? closeMenu() : openMenu((viewRef.current?.state.selection.main.head ?? 0) - 1))}
            >
              <IconWand size={16} />
            </ActionIcon>
          </Popover.Target>
          <Popover.Dropdown className="mapping-popover" onKeyDown={closeOnEscape}>
            {opened && (
              <PillMenu
                key={menuAt}
                source={opened.source}
                look={looks.get(opened.source) as Look}
                onChange={(source) => replace(opened, spanText(source, value, syntax))}
                onEditAsFormula={() => editAsFormula(opened)}
                onRemove={() => remove(opened)}
                onDone={closeMenu}
              />
            )}
          </Popover.Dropdown>
        </Popover>
      )}
      <Picker label={label} mapping={mapping} wanted={wanted} isOpen={isPicking} onToggle={setPicking} onPick={pick} />
    </>
  );
  return (
    <TextFrame
      id={id}
      hostRef={hostRef}
      viewRef={viewRef}
      label={props.label}
      description={props.description}
      error={error}
      note={allLooks.find((look) => look.warning)?.warning ?? (isOpen ? say.notClosed() : result)}
      value={value}
      rows={minRows}
      isMonospace={syntax !== 'template'}
      isSecret={props.isSecret && value !== '' && spans.length === 0}
      buttons={buttons}
    />
  );
}
