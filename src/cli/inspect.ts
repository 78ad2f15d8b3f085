import { stringifyJson } from '../api/json.ts';
import { shortened } from '../api/words.ts';
import { type Inspection, type InspectOptions, inspect } from '../jobs/inspect.ts';
import { counted, printable } from '../report/printable.ts';

export async function inspectCommand(options: InspectOptions, asJson: boolean): Promise<number> {
  const inspection = await inspect(options);
  console.log(asJson ? stringifyJson(inspection, 2) : linesOf(inspection).map(printable).join('\n'));
  return 0;
}

function linesOf({ title, servers, operations, problems }: Inspection): string[] {
  return [
    ...operations.flatMap(({ id, role, sample, links }) => [
      `${id} (${role ?? 'broken'})`,
      `  sample: ${sample ? `${sample.method} ${sample.target}` : 'none'}`,
      ...(sample?.headers ?? [])
        .filter(([name]) => name.toLowerCase() !== 'accept')
        .map(([name, value]) => `    ${name}: ${value}`),
      ...(sample?.body || sample?.bodyBase64 ? [`    ${shortened(sample.body ?? '(binary)', 300)}`] : []),
      ...links.map(({ input, operation, from, pointer }) => `  link: ${input} from ${operation}, ${from} ${pointer}`),
      '',
    ]),
    ...problems.map(({ where, message }) => `problem at ${where}: ${message}`),
    `${title}${servers.length > 0 ? ` at ${servers.join(', ')}` : ''}: ${counted(operations.length, 'operation')}, ${counted(problems.length, 'problem')}.`,
  ];
}
