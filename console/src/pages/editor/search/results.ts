import { useDebouncedValue } from '@mantine/hooks';
import { useAll, useList } from '../../../api/queries';
import type { Fields } from '../../../forms/values';
import { defineMessages } from '../../../messages';
import { isCurl, readCurl } from '../controls/curl/read-curl';
import { appOffers, partOffer, requestOffer, toolOffers, type App, type Family, type Offer } from './offers';

const say = defineMessages({
  curl: { en: 'From the curl command', ru: 'Из команды curl' },
  failed: { en: 'The apps could not be searched. {words}', ru: 'Не удалось выполнить поиск по приложениям. {words}' },
  nothing: { en: 'Nothing matches. Try another word.', ru: 'Ничего не найдено. Попробуйте другое слово.' },
  apps: { en: 'Apps', ru: 'Приложения' },
  parts: {
    en: '{family, select, steps {Actions} other {Events}}',
    ru: '{family, select, steps {Действия} other {События}}',
  },
  tools: {
    en: '{family, select, steps {Tools} other {Without an app}}',
    ru: '{family, select, steps {Инструменты} other {Без приложения}}',
  },
});

const TYPING_PAUSE_MS = 150;
const LONGEST_QUERY = 200;
const PAGE = 30;

export interface Results {
  groups: { title: string; offers: Offer[] }[];
  isLoading: boolean;
  /** What the user should read under the results. */
  notes: string[];
  /** The request of a pasted curl command, which is then the only offer. */
  pasted?: Fields;
  /** Loads more actions or events, if there are more. */
  showMore?: () => void;
}

function resultsOfCurl(command: string): Results {
  const reading = readCurl(command);
  if ('problem' in reading) return { groups: [], isLoading: false, notes: [reading.problem] };
  const groups = [{ title: say.curl(), offers: [requestOffer(reading.request)] }];
  return { groups, isLoading: false, notes: reading.notes, pasted: reading.request };
}

/** Apps and tools are found at once. Actions and events are the server's to find, and come last, so nothing shifts. */
export function useResults(family: Family, query: string, app: App | undefined): Results {
  // A command may hold credentials, which must not go into the address of a search.
  const q = isCurl(query) ? '' : query.trim().slice(0, LONGEST_QUERY);
  const [settled] = useDebouncedValue(q, TYPING_PAUSE_MS);
  const isSettled = q === settled || q === '';
  const apps = useAll('/api/apps');
  const everywhere = useList(
    '/api/apps/search',
    { q, kind: family === 'steps' ? 'action' : 'event', limit: PAGE },
    { enabled: !app && q !== '' && isSettled },
  );
  const inApp = useList(
    family === 'steps' ? '/api/apps/{id}/actions' : '/api/apps/{id}/events',
    { id: app?.id, q, limit: PAGE },
    { enabled: app !== undefined && isSettled },
  );

  if (family === 'steps' && isCurl(query)) return resultsOfCurl(query);

  const found = app
    ? inApp.data?.map((part) => ({ ...part, app: app.id, appName: app.name, icon: app.icon }))
    : everywhere.data;
  const parts = { title: say.parts({ family }), offers: found?.map((part) => partOffer(part, family, !app)) ?? [] };
  const tools = { title: say.tools({ family }), offers: toolOffers(family, q) };
  const allApps = { title: say.apps(), offers: appOffers(apps.data ?? [], family, q) };
  const list = app ? inApp : everywhere;
  const everything = q === '' ? [allApps, tools] : [tools, allApps, parts];
  const groups = (app ? [parts] : everything).filter(({ offers }) => offers.length > 0);
  const isLoading = apps.isLoading || list.isFetching || !isSettled;
  const error = apps.error ?? list.error;
  const notes = error ? [say.failed({ words: error.message })] : [];
  if (!error && !isLoading && groups.length === 0) notes.push(say.nothing());
  return { groups, isLoading, notes, showMore: list.hasNextPage ? () => void list.fetchNextPage() : undefined };
}
