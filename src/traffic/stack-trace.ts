export interface StackTrace {
  /** The class of the root cause, without its message. */
  readonly exception: string;
  /** The application's own frames, innermost first; the innermost frame of all where it has none. */
  readonly frames: readonly string[];
}

/** In each pattern, the groups that matched make up the frame or the exception. */
interface Dialect {
  readonly frame: RegExp;
  readonly exception: RegExp;
  /** Which exception of a chain is the root cause. */
  readonly root: 'first' | 'last';
  readonly innermostLast?: true;
}

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 400;

const JAVA: Dialect = {
  frame:
    /^[\t !]*(?:at )?(?:[\w.@-]+\/+)?([\w$]+(?:\.[\w$<>]+)+\((?:\w+\.(?:java|kt|scala|groovy)(?::\d+)?|Native Method|Unknown Source)\))/gm,
  exception:
    /^(?:! |Caused by: |.*? threw exception:? |Exception in thread ".*" )?((?:[a-z]\w*\.)+[A-Z][\w$]*)(?::|$)/gm,
  root: 'last',
};
const PYTHON: Dialect = {
  frame: /^ *File "([^"]+)", (line \d+), (in \S+)/gm,
  exception: /^(?<=File ".*\n(?: .*\n){0,4})([A-Za-z_][\w.]*)(?::|$)/gm,
  root: 'first',
  innermostLast: true,
};
const NODE: Dialect = {
  frame: /^\s*at (?:async )?((?:[^\n(]+ \()?[^\s()]+:\d+:\d+\)?)/gm,
  exception: /(?:^|\[cause\]: |\s)(\w*(?:Error|Exception))(?: \[\w+\])?(?::|$)/gm,
  root: 'last',
};
const GO: Dialect = {
  frame: /^\s*(\S+\.go:\d+)(?: \+0x| \(0x|$)/gm,
  exception: /\bpanic(?: serving \S+| recovered)?:\s+((?:runtime error: )?[a-z ]{0,40})/gi,
  root: 'first',
};
const DOTNET: Dialect = {
  frame: /^\s*at ([\w.`<>+[\]|,]+)\([^()\n]*\)(?: in .*:(line \d+))?$/gm,
  exception: /\b((?:[A-Z]\w*\.)+\w*Exception)\b(?: \(\w+\))?:/g,
  root: 'last',
};
const RUBY: Dialect = {
  frame: /(?:^|\s)(\S+\.rb:\d+:in [`'][^'\n]+')/gm,
  exception: /(?:^|\(|\s)((?:[A-Z]\w*::)+[A-Z]\w*|[A-Z]\w*(?:Error|Exception))(?:\)$| \(| - |: )/gm,
  root: 'first',
};
const PHP: Dialect = {
  frame: /(?:^#\d+ | in | at )(\S+\.php(?:\(\d+\)|:\d+))/gm,
  exception: /(?:^|[\s(])([\w\\]*(?:Exception|Error))(?::|\(code)/gm,
  root: 'first',
};
const DIALECTS = [JAVA, PYTHON, NODE, GO, DOTNET, RUBY, PHP];

const LIBRARY_PACKAGE =
  /^(?:javax?|jakarta|jdk|sun|kotlinx?|scala|reactor|System|Microsoft|Npgsql|Newtonsoft|com\.(?:sun|fasterxml|google|mysql|mongodb|zaxxer|codahale)|io\.(?:netty|undertow|dropwizard|micronaut|quarkus|vertx)|org\.(?:springframework|apache|hibernate|eclipse|glassfish|jboss|h2|hsqldb|postgresql|sqlite))\./;
const LIBRARY_FILE =
  /node_modules|\bnode:|-packages\/|\/lib\/(?:python|ruby)|\/(?:vendor|gems|pkg\/mod)\/|\b(?:runtime|net\/http|reflect)\/[\w/]+\.go|\$\$|\$Proxy/;

export function findStackTrace(text: string): StackTrace | undefined {
  const lines = text.split(/\r?\n/, MAX_LINES).filter((line) => line.trim() !== '');
  const clipped = lines.map((line) => clip(line).trimEnd()).join('\n');
  for (const dialect of DIALECTS) {
    const trace = read(clipped, dialect);
    if (trace !== undefined) return trace;
  }
  return undefined;
}

function clip(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  return `${line.slice(0, MAX_LINE_LENGTH / 2)} ${line.slice(-MAX_LINE_LENGTH / 2)}`;
}

function read(text: string, dialect: Dialect): StackTrace | undefined {
  const frames = [...text.matchAll(dialect.frame)];
  if (frames.length === 0) return undefined;
  const root = [...text.matchAll(dialect.exception)].at(dialect.root === 'first' ? 0 : -1);
  if (root === undefined) return undefined;
  // Go lists the handler that recovered from a panic above the code that raised it.
  const start = frames.findLast(([frame]) => frame.includes('runtime/panic.go'))?.index ?? root.index;
  const before = frames.filter(({ index }) => index < start).map(groupsOf);
  const after = frames.filter(({ index }) => index >= start).map(groupsOf);
  let ordered = [...after, ...before];
  if (dialect.innermostLast) ordered = [...before.reverse(), ...after.reverse()];
  else if (dialect === RUBY) ordered = [...before, ...after];
  const own = ordered.filter((frame) => !LIBRARY_PACKAGE.test(frame) && !LIBRARY_FILE.test(frame));
  return { exception: groupsOf(root), frames: own.length > 0 ? [...new Set(own)] : ordered.slice(0, 1) };
}

function groupsOf(match: RegExpExecArray): string {
  return match.slice(1).join(' ').trim();
}

export function describeTrace({ exception, frames }: StackTrace, frameCount: number): string {
  return `${exception} at ${frames.slice(0, frameCount).join(' < ')}`;
}
