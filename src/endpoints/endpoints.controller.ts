import { Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { pageQuery, pageView, type Page, type PageQuery } from '../platform/api/paging.js';
import { Filters, Id, Input, Returns } from '../platform/api/validation.js';
import {
  endpointPatchSchema,
  endpointSchema,
  endpointView,
  endpointWithSecretView,
  type EndpointInput,
  type EndpointPatch,
  type EndpointView,
  type EndpointWithSecret,
} from './endpoint.schemas.js';
import { Endpoints } from './endpoints.service.js';

@ApiTags('Endpoints')
@Controller('api/endpoints')
export class EndpointsController {
  constructor(private readonly endpoints: Endpoints) {}

  @Get()
  @Returns(200, pageView(endpointView))
  list(@Me() me: User, @Filters(pageQuery) query: PageQuery): Promise<Page<EndpointView>> {
    return this.endpoints.list(me.id, query);
  }

  @Post()
  @ApiOperation({ summary: 'Register a URL; its signing secret is shown this once' })
  @Returns(201, endpointWithSecretView)
  create(@Me() me: User, @Input(endpointSchema) input: EndpointInput): Promise<EndpointWithSecret> {
    return this.endpoints.create(me.id, input);
  }

  @Get(':id')
  @Returns(200, endpointView)
  async read(@Me() me: User, @Id() id: string): Promise<EndpointView> {
    return this.endpoints.view(await this.endpoints.find(me.id, id));
  }

  @Patch(':id')
  @Returns(200, endpointView)
  update(@Me() me: User, @Id() id: string, @Input(endpointPatchSchema) patch: EndpointPatch): Promise<EndpointView> {
    return this.endpoints.update(me.id, id, patch);
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Delete an endpoint that no bundle uses, with its events and calls' })
  @Returns(204)
  delete(@Me() me: User, @Id() id: string): Promise<void> {
    return this.endpoints.delete(me.id, id);
  }

  @Post(':id/rotate-secret')
  @ApiOperation({ summary: 'Make a new secret; the old one signs as well for a day' })
  @Returns(200, endpointWithSecretView)
  rotateSecret(@Me() me: User, @Id() id: string): Promise<EndpointWithSecret> {
    return this.endpoints.rotateSecret(me.id, id);
  }
}
