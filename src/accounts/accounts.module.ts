import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ApiKeys } from './api-keys.service.js';
import { AuthGuard } from './auth.guard.js';
import { FirstAdmin } from './first-admin.js';
import { ProfileController } from './profile.controller.js';
import { UsersController } from './users.controller.js';
import { Users } from './users.service.js';

@Module({
  controllers: [UsersController, ProfileController],
  providers: [ApiKeys, FirstAdmin, Users, { provide: APP_GUARD, useClass: AuthGuard }],
  exports: [Users],
})
export class AccountsModule {}
