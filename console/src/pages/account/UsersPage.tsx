import { Badge } from '@mantine/core';
import { IconLock, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { useList } from '../../api/queries';
import { DialogButton } from '../../components/DialogButton';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { NamedRow, RowList } from '../../components/RowList';
import { counted } from '../../components/words';
import { useMe } from '../../shell/me';
import { EditUserForm } from './EditUserForm';
import { NewUserForm } from './NewUserForm';
import { PasswordLinkForm } from './PasswordLink';

function describe({ isAdmin, deliveryQuota, hasPassword }: Schemas['User']): string {
  const quota = deliveryQuota === null ? 'No quota' : `${counted(deliveryQuota, 'call')} a month`;
  return [isAdmin ? 'Admin' : 'Member', quota, ...(hasPassword ? [] : ['No password yet'])].join(' · ');
}

export function UsersPage(): ReactNode {
  const { isAdmin } = useMe();
  const users = useList('/api/users', {}, { enabled: isAdmin });
  if (!isAdmin) return <Empty icon={IconLock} title="Only admins manage users" />;
  const add = (
    <DialogButton label="New user" leftSection={<IconPlus size={16} />}>
      {(close) => <NewUserForm onClose={close} />}
    </DialogButton>
  );
  return (
    <Page title="Users" lead="Each has their own bundles, connections and endpoints." actions={add}>
      <Loaded query={users}>
        {(items) => (
          <RowList>
            {items.map((user) => (
              <NamedRow key={user.id} title={user.email} detail={describe(user)}>
                {user.disabled ? (
                  <Badge color="gray">Disabled</Badge>
                ) : (
                  <DialogButton label="Password link" variant="default" size="xs">
                    {(close) => <PasswordLinkForm user={user} onClose={close} />}
                  </DialogButton>
                )}
                <DialogButton label="Edit" title={user.email} variant="default" size="xs">
                  {(close) => <EditUserForm user={user} onClose={close} />}
                </DialogButton>
              </NamedRow>
            ))}
          </RowList>
        )}
      </Loaded>
    </Page>
  );
}
