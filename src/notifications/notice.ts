import { z } from 'zod';
import { STOP_REASONS } from '../bundles/bundle.entity.js';
import { pageQuery } from '../platform/api/paging.js';
import { idSchema, timeView } from '../platform/api/validation.js';

const aboutBundle = { bundleId: idSchema, bundleName: z.string() };

const errorsInPeriod = {
  errors: z.int(),
  /** Of those, the ones whose automatic resends are used up. */
  resendsUsedUp: z.int(),
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  mostFrequent: z.object({ type: z.string(), message: z.string(), stepKey: z.string(), count: z.int() }),
};

const noticeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('error_digest'), bundles: z.array(z.object({ ...aboutBundle, ...errorsInPeriod })) }),
  z.object({
    type: z.literal('bundle_stopped'),
    ...aboutBundle,
    reason: z.enum(STOP_REASONS),
    counts: z.record(z.string(), z.int()),
  }),
  z.object({ type: z.literal('bundle_at_risk'), ...aboutBundle, points: z.int() }),
]);

/** What a notification says. */
export type Notice = z.output<typeof noticeSchema>;
export type NoticeOf<Type extends Notice['type']> = Extract<Notice, { type: Type }>;

const mailStateSchema = z.object({
  to: z.string(),
  status: z.enum(['pending', 'sent', 'written', 'refused']).describe('`written` is to a file, for want of SMTP_URL'),
  error: z.string().nullable(),
});
export type MailState = z.output<typeof mailStateSchema>;

export const notificationView = z
  .intersection(
    z.object({ id: idSchema, createdAt: timeView, read: z.boolean(), mail: mailStateSchema.nullable() }),
    noticeSchema,
  )
  .meta({ id: 'Notification' });
export type NotificationView = z.output<typeof notificationView>;

export const notificationQuery = pageQuery.extend({ read: z.stringbool().optional() });
export type NotificationQuery = z.output<typeof notificationQuery>;
