import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { load } from 'js-yaml';
import { z } from 'zod';
import { messageOf, UsageError } from '../src/api/usage-error.ts';

const TARGET = z.strictObject({
  name: z.string().regex(/^\w[\w.-]*$/),
  /** A shell command that runs a fresh instance on loopback, and stays in the foreground. */
  start: z.string(),
  port: z.int().min(1).max(65535),
  /** A path or a URL that answers once the instance is ready. */
  ready: z.string(),
  schema: z.string(),
  basePath: z.string().default(''),
  headers: z.record(z.string(), z.string()).optional(),
  authFile: z.string().optional(),
  /** Prefixes of the schema's paths. */
  excludedPaths: z.array(z.string()).default([]),
  /** Where the instance logs its errors, if not to its own output. */
  logFile: z.string().optional(),
});

export type Target = z.infer<typeof TARGET>;

/** Reads a JSON or YAML list of targets, whose files are relative to it. */
export function readTargets(file: string): Target[] {
  const beside = (path: string): string => resolve(dirname(file), path);
  try {
    const targets = z.array(TARGET).parse(load(readFileSync(file, 'utf8')));
    return targets.map((target) => ({
      ...target,
      schema: beside(target.schema),
      authFile: target.authFile && beside(target.authFile),
      logFile: target.logFile && beside(target.logFile),
    }));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UsageError(`Cannot read the targets in ${file}: ${reason}`);
  }
}
