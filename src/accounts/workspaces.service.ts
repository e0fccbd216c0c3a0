import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { found, notFound, Problem } from '../platform/api/problem.js';
import { idSchema } from '../platform/api/validation.js';
import { Database, type Sql, type Transaction } from '../platform/database/database.js';
import { column } from '../platform/database/row-shape.js';
import { defineMessages } from '../platform/messages/messages.js';
import type { Actor } from './actor.js';
import { includesRole, lowerRole, type Role } from './role.js';
import type { User } from './user.entity.js';
import { Membership, Workspace, type Owned, type WorkspaceId } from './workspace.entity.js';

const messages = defineMessages('access', {
  roleTooLow: {
    en: 'This needs the role {needed}, and yours here is {role}.',
    ru: 'Для этого нужна роль «{needed, select, viewer {наблюдатель} operator {оператор} editor {редактор} other {администратор}}», а ваша роль здесь — «{role, select, viewer {наблюдатель} operator {оператор} editor {редактор} other {администратор}}».',
  },
  keyLimited: {
    en: 'This key is limited to one workspace, and cannot be used for the account.',
    ru: 'Этот ключ ограничен одним пространством, и с ним нельзя работать с учётной записью.',
  },
});

export const keyLimited = (): Problem => new Problem(403, 'key_limited', messages.keyLimited());

export type Caller = Pick<Actor, 'user' | 'key'>;

const MEMBER = { workspaceId: column.text.as<WorkspaceId>(), role: column.text.as<Role>() };

const MEMBERSHIP = 'SELECT workspace_id, role FROM memberships WHERE user_id = $1 AND workspace_id = $2';

const PERSONAL_MEMBERSHIP = `
  SELECT workspace_id, role FROM workspaces JOIN memberships ON workspace_id = id AND user_id = personal_user_id
  WHERE personal_user_id = $1`;

@Injectable()
export class Workspaces {
  constructor(private readonly db: Database) {}

  async addPersonal(tx: Transaction, user: User): Promise<void> {
    const id = randomUUID() as WorkspaceId;
    await tx.orm.insert(Workspace, { id, name: 'Personal', personalUserId: user.id, createdAt: user.createdAt });
    await tx.orm.insert(Membership, { workspaceId: id, userId: user.id, role: 'admin' });
  }

  async personalIdOf(sql: Sql, userId: string): Promise<WorkspaceId> {
    return (await sql.orm.findOneByOrFail(Workspace, { personalUserId: userId })).id;
  }

  /**
   * The caller as a member of the workspace. If none is named, it is that of a limited key, or else the personal one.
   * Throws a 404 for a workspace that is not theirs, and a 403 for a role below `needed`.
   */
  async authorize({ user, key }: Caller, named: string | undefined, needed: Role, sql: Sql = this.db): Promise<Actor> {
    const id = named?.trim().toLowerCase() ?? key?.workspaceId;
    const isBeyondKey = key?.workspaceId && key.workspaceId !== id;
    if (isBeyondKey || !idSchema.nullish().safeParse(id).success) throw notFound('workspace');
    const [row] = await (id
      ? sql.rows(MEMBER, MEMBERSHIP, [user.id, id])
      : sql.rows(MEMBER, PERSONAL_MEMBERSHIP, [user.id]));
    const membership = found(row, 'workspace');
    const role = lowerRole(membership.role, key?.role ?? membership.role);
    if (!includesRole(role, needed)) throw new Problem(403, 'role_too_low', messages.roleTooLow({ needed, role }));
    return { user, key, workspaceId: membership.workspaceId, role };
  }

  /**
   * Members and owners change under this lock, which comes before any bundle's. The actor's role is checked again,
   * since whoever held the lock may have taken it away.
   */
  async lock(tx: Transaction, actor: Actor, needed: Role): Promise<Workspace> {
    const lock = { mode: 'for_no_key_update' } as const;
    const workspace = await tx.orm.findOneOrFail(Workspace, { where: { id: actor.workspaceId }, lock });
    await this.authorize(actor, actor.workspaceId, needed, tx);
    return workspace;
  }

  /**
   * The columns of something that the actor creates. Their membership cannot end before the commit, so whoever ends it
   * finds the new object, and hands it over with the rest.
   */
  async ownedBy(tx: Transaction, actor: Actor): Promise<Pick<Owned, 'workspaceId' | 'ownerId'>> {
    const { workspaceId, user } = actor;
    await tx.query('SELECT FROM workspaces WHERE id = $1 FOR SHARE', [workspaceId]);
    await this.authorize(actor, workspaceId, 'editor', tx);
    return { workspaceId, ownerId: user.id };
  }
}
