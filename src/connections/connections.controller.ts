import { Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { pageQuery, pageView, type Page, type PageQuery } from '../platform/api/paging.js';
import { Filters, Id, Input, Returns } from '../platform/api/validation.js';
import {
  connectionPatchSchema,
  connectionSchema,
  connectionView,
  type ConnectionInput,
  type ConnectionView,
} from './connection.schemas.js';
import { Connections } from './connections.service.js';

@ApiTags('Connections')
@Controller('api/connections')
export class ConnectionsController {
  constructor(private readonly connections: Connections) {}

  @Get()
  @Returns(200, pageView(connectionView))
  list(@Me() me: User, @Filters(pageQuery) query: PageQuery): Promise<Page<ConnectionView>> {
    return this.connections.list(me.id, query);
  }

  @Post()
  @ApiOperation({ summary: 'Create a connection and run its check; it is saved either way' })
  @Returns(201, connectionView)
  create(@Me() me: User, @Input(connectionSchema) input: ConnectionInput): Promise<ConnectionView> {
    return this.connections.create(me.id, input);
  }

  @Get(':id')
  @Returns(200, connectionView)
  read(@Me() me: User, @Id() id: string): Promise<ConnectionView> {
    return this.connections.read(me.id, id);
  }

  @Patch(':id')
  @Returns(200, connectionView)
  update(
    @Me() me: User,
    @Id() id: string,
    @Input(connectionPatchSchema) patch: Partial<ConnectionInput>,
  ): Promise<ConnectionView> {
    return this.connections.update(me.id, id, patch);
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Delete a connection that no bundle uses' })
  @Returns(204)
  delete(@Me() me: User, @Id() id: string): Promise<void> {
    return this.connections.delete(me.id, id);
  }

  @Post(':id/check')
  @Returns(200, connectionView)
  check(@Me() me: User, @Id() id: string): Promise<ConnectionView> {
    return this.connections.check(me.id, id);
  }
}
