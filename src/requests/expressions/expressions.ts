import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Settings } from '../../platform/config/settings.js';
import { isJsonObject, type Json } from '../../platform/json/json.js';
import { ConfigError } from '../failure.js';
import { ranOutOfItems } from './list.js';
import { describe } from './problem.js';
import { Program } from './program.js';
import { tooLarge } from './run.js';
import type { Scope } from './scope.js';
import { soleSource, splitTemplate } from './template.js';
import { asText } from './text.js';
import { isTruthy } from './values.js';

export type Part = { literal: string } | { value: Json | undefined };

/** Evaluates expressions and templates. A result may share parts with the scope's data: treat it as read-only. */
@Injectable()
export class Expressions {
  private readonly programs = new LRUCache<string, Program>({
    max: 10_000,
    maxSize: 2_000_000,
    sizeCalculation: (_program, source) => source.length + 1,
  });

  constructor(private readonly settings: Settings) {}

  /** The value of a bare expression; undefined if it is missing. */
  async evaluate(source: string, scope: Scope, field: string): Promise<Json | undefined> {
    try {
      return await this.compile(source).evaluate(scope, field);
    } catch (error) {
      throw new ConfigError(field, describe(error));
    }
  }

  async test(source: string, scope: Scope, field: string): Promise<boolean> {
    return isTruthy(await this.evaluate(source, scope, field));
  }

  /** The items that an expression names, or what it `found` instead. */
  async list(source: string, scope: Scope, field: string): Promise<Json[] | { found: Json | undefined }> {
    const found = await this.evaluate(source, scope, field);
    if (Array.isArray(found)) return found;
    if (isJsonObject(found)) return [found];
    const empty = found === null || (found === undefined && ranOutOfItems(this.compile(source).root, scope.data));
    return empty ? [] : { found };
  }

  /** Fills in the `{{ … }}` of every string value. What is missing is left out. */
  async render(template: Json, scope: Scope, field: string): Promise<Json | undefined> {
    if (typeof template === 'string') return this.renderString(template, scope, field);
    if (typeof template !== 'object' || template === null) return template;
    const isList = Array.isArray(template);
    const fields: [string, Json][] = [];
    for (const [key, item] of Object.entries(template)) {
      const value = await this.render(item, scope, `${field}.${key}`);
      if (value !== undefined) fields.push([key, value]);
    }
    return isList ? fields.map(([, value]) => value) : Object.fromEntries(fields);
  }

  /** A template's text and values, in order, for a caller that encodes the values itself. */
  async parts(template: string, scope: Scope, field: string): Promise<Part[]> {
    const { segments, problem } = splitTemplate(template);
    if (problem) throw new ConfigError(field, problem);
    const parts: Part[] = [];
    for (const segment of segments) {
      parts.push('literal' in segment ? { ...segment } : { value: await this.evaluate(segment.source, scope, field) });
    }
    return parts;
  }

  private async renderString(template: string, scope: Scope, field: string): Promise<Json | undefined> {
    if (!template.includes('{{')) return template;
    const source = soleSource(splitTemplate(template));
    if (source !== undefined) return this.evaluate(source, scope, field);
    const { env } = this.settings;
    let text = '';
    for (const part of await this.parts(template, scope, field)) {
      text += 'literal' in part ? part.literal : asText(part.value);
      if (text.length > env.MAX_BODY_BYTES) throw new ConfigError(field, tooLarge(env).message);
    }
    return text;
  }

  private compile(source: string): Program {
    let program = this.programs.get(source);
    if (!program) {
      program = new Program(source, this.settings.env);
      this.programs.set(source, program);
    }
    return program;
  }
}
