import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { FieldCheck } from '../requests/field-check.js';
import { registeredKinds, type Step, type StepKind } from './step-kind.js';

@Injectable()
export class StepKinds implements OnModuleInit {
  private readonly byType = new Map<string, StepKind>();

  constructor(private readonly modules: ModuleRef) {}

  onModuleInit(): void {
    for (const { schema, provider } of registeredKinds) {
      this.byType.set(schema.shape.type.value, this.modules.get(provider, { strict: false }));
    }
  }

  of(step: Step): StepKind {
    return this.byType.get(step.type) as StepKind;
  }

  /** Where each step stands, in order. A resend compares these. */
  positions(steps: Step[]): string[] {
    return steps.map(({ key }) => key);
  }

  check(steps: Step[], check: FieldCheck): void {
    const earlier = new Set<string>();
    steps.forEach((step, at) => {
      const here = check.within(`steps[${at}]`, earlier);
      if (earlier.has(step.key)) here.fail('key', `another step has the key "${step.key}"`);
      this.of(step).check(step, here);
      earlier.add(step.key);
    });
  }
}
