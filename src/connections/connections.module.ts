import { Module } from '@nestjs/common';
import { RequestsModule } from '../requests/requests.module.js';
import { Caller } from './caller.js';
import { ConnectionStore } from './connection-store.js';
import { ConnectionsController } from './connections.controller.js';
import { Connections } from './connections.service.js';

const services = [Caller, Connections, ConnectionStore];

@Module({ imports: [RequestsModule], controllers: [ConnectionsController], providers: services, exports: services })
export class ConnectionsModule {}
