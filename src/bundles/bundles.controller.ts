import { Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { pageQuery, pageView, type Page, type PageQuery } from '../platform/api/paging.js';
import { Filters, Id, Input, orAsRead, Returns } from '../platform/api/validation.js';
import { BundleStates } from './bundle-states.js';
import {
  bundlePatchSchema,
  bundleSchema,
  bundleView,
  startSchema,
  type BundleInput,
  type BundlePatch,
  type BundleView,
  type StartInput,
} from './bundle.schemas.js';
import { Bundles } from './bundles.service.js';
import { historyView, type HistoryView } from './history.entity.js';

@ApiTags('Bundles')
@Controller('api/bundles')
export class BundlesController {
  constructor(
    private readonly bundles: Bundles,
    private readonly states: BundleStates,
  ) {}

  @Get()
  @Returns(200, pageView(bundleView))
  list(@Me() me: User, @Filters(pageQuery) query: PageQuery): Promise<Page<BundleView>> {
    return this.bundles.list(me.id, query);
  }

  @Post()
  @ApiOperation({ summary: 'Create a bundle; it is stopped until you start it' })
  @Returns(201, bundleView)
  async create(@Me() me: User, @Input(orAsRead(bundleSchema, bundleView)) input: BundleInput): Promise<BundleView> {
    return this.bundles.view(await this.bundles.create(me.id, input));
  }

  @Get(':id')
  @Returns(200, bundleView)
  async read(@Me() me: User, @Id() id: string): Promise<BundleView> {
    return this.bundles.view(await this.bundles.find(me.id, id));
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Replace the named top-level fields, also while the bundle runs' })
  @Returns(200, bundleView)
  async update(
    @Me() me: User,
    @Id() id: string,
    @Input(orAsRead(bundlePatchSchema, bundleView)) patch: BundlePatch,
  ): Promise<BundleView> {
    return this.bundles.view(await this.bundles.update(me.id, id, patch));
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Delete a bundle and its journal' })
  @Returns(204)
  delete(@Me() me: User, @Id() id: string): Promise<void> {
    return this.bundles.delete(me.id, id);
  }

  @Post(':id/start')
  @Returns(200, bundleView)
  async start(@Me() me: User, @Id() id: string, @Input(startSchema) { held }: StartInput): Promise<BundleView> {
    return this.bundles.view(await this.states.withOwn(me.id, id, (tx, bundle) => this.states.start(tx, bundle, held)));
  }

  @Post(':id/stop')
  @Returns(200, bundleView)
  async stop(@Me() me: User, @Id() id: string): Promise<BundleView> {
    const stopped = await this.states.withOwn(me.id, id, (tx, bundle) =>
      this.states.stop(tx, bundle, { reason: 'manual' }),
    );
    return this.bundles.view(stopped);
  }

  @Post(':id/poll')
  @ApiOperation({ summary: 'Poll now' })
  @Returns(202, bundleView)
  async poll(@Me() me: User, @Id() id: string): Promise<BundleView> {
    return this.bundles.view(await this.states.withOwn(me.id, id, (tx, bundle) => this.states.pollNow(tx, bundle)));
  }

  @Post(':id/rotate-url')
  @ApiOperation({ summary: "Replace the webhook's URL; the old one is a 404 at once" })
  @Returns(200, bundleView)
  async rotateUrl(@Me() me: User, @Id() id: string): Promise<BundleView> {
    return this.bundles.view(await this.bundles.rotateUrl(me.id, id));
  }

  @Get(':id/history')
  @ApiOperation({ summary: 'Edits, starts, stops, changes of points, rotations and refused webhooks' })
  @Returns(200, pageView(historyView))
  history(@Me() me: User, @Id() id: string, @Filters(pageQuery) query: PageQuery): Promise<Page<HistoryView>> {
    return this.bundles.history(me.id, id, query);
  }
}
