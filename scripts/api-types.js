// Writes the console's API types from the OpenAPI document. With --check it fails if they are out of date.
import { readFile, writeFile } from 'node:fs/promises';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import openapiTypes, { astToString } from 'openapi-typescript';
import { AppModule } from '../dist/app.module.js';
import { describeApi } from '../dist/platform/api/http-server.js';

const FILE = 'console/src/api/generated.d.ts';

// In preview mode nothing is constructed, so no database is needed.
const app = await NestFactory.create(AppModule.on({}), new FastifyAdapter(), { preview: true, logger: false });
const types = astToString(await openapiTypes(describeApi(app)));
if (!process.argv.includes('--check')) await writeFile(FILE, types);
else if (types !== (await readFile(FILE, 'utf8'))) throw new Error(`${FILE} is out of date: run "npm run api-types".`);
