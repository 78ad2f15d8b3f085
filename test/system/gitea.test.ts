import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../../bench/start-server.ts';
import { scratchFolder } from '../support/app.ts';
import { allFilesIn, run } from '../support/command.ts';

const PASSWORD = 'system-test-7391';
const AUTHORIZATION = `Basic ${btoa(`tester:${PASSWORD}`)}`;
const NOBODY = 65534;

/** A fresh Gitea, from the PATH, with everything that calls other hosts switched off. */
async function startGitea() {
  const folder = scratchFolder();
  const port = await freePort();
  chmodSync(folder, 0o777);
  mkdirSync(join(folder, 'conf'), 0o777);
  const config = join(folder, 'conf/app.ini');
  const off = ['mirror', 'actions', 'mailer', 'federation', 'cron', 'cron.update_checker'];
  writeFileSync(
    config,
    [
      `[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nDISABLE_SSH = true\nOFFLINE_MODE = true`,
      '[database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = WAL\nSQLITE_TIMEOUT = 20000',
      '[security]\nINSTALL_LOCK = true\nPASSWORD_HASH_ALGO = pbkdf2$1$16\nDISABLE_WEBHOOKS = true',
      '[repository]\nDISABLE_MIGRATIONS = true',
      '[log]\nLEVEL = Warn\nlogger.router.MODE =',
      ...off.map((section) => `[${section}]\nENABLED = false`),
    ].join('\n'),
  );
  // Gitea refuses to run as root, and rewrites its settings.
  const identity = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (identity.uid) execFileSync('chown', ['-R', `${NOBODY}`, folder]);
  const options = { ...identity, cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };
  const gitea = ['-w', folder, '-c', config];
  execFileSync('gitea', [...gitea, 'migrate'], options);
  for (const name of ['tester', 'other']) {
    const user = ['--username', name, '--password', PASSWORD, '--email', `${name}@example.com`, '--admin=false'];
    execFileSync('gitea', [...gitea, 'admin', 'user', 'create', ...user, '--must-change-password=false'], options);
  }
  const log = join(folder, 'gitea.log');
  const output = openSync(log, 'a');
  const server = spawn('gitea', [...gitea, 'web'], { ...options, stdio: ['ignore', output, output] });
  onTestFinished(async () => {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  });
  const origin = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${origin}/api/v1/version`), { timeout: 60_000, interval: 200 });
  const call = async (path, body, user = 'tester') => {
    const headers = { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, 'content-type': 'application/json' };
    return (
      await fetch(`${origin}/api/v1${path}`, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })
    ).json();
  };
  return { origin, log, call };
}

test('on Gitea, a default run finds faults whose curl commands work, and leaves existing data as it was', async () => {
  const { origin, log, call } = await startGitea();
  await call('/user/repos', { name: 'mine', auto_init: true });
  await call('/repos/tester/mine/issues', { title: 'Keep me' });
  await call('/orgs', { username: 'team' });
  await call('/user/repos', { name: 'theirs', auto_init: true }, 'other');
  const paths = [
    '/user/settings',
    '/user/emails',
    '/user/following',
    '/orgs/team',
    '/orgs/team/members',
    '/orgs/team/repos',
    '/repos/tester/mine',
    '/repos/tester/mine/issues',
    '/repos/tester/mine/labels',
    '/users/other',
    '/users/other/repos',
    '/users/other/orgs',
  ];
  const snapshot = () => Promise.all(paths.map((path) => call(path)));
  const before = await snapshot();

  const { status, stdout, stderr, cwd } = await run([
    ...`fuzz ${origin}/swagger.v1.json --base ${origin} --seed 1`.split(' '),
    `--header=Authorization: ${AUTHORIZATION}`,
    '--max-requests=5000',
    // Gitea on SQLite can deadlock under concurrent writes.
    '--concurrency=1',
    '--exclude-path=/admin,/activitypub',
    `--server-log=${log}`,
  ]);
  expect(status).toBe(1);
  expect(Number(/(\d+) of \d+ operations succeeded/.exec(stdout)[1])).toBeGreaterThan(170);
  // Of the dozens that it creates, only the few whose creation failed halfway may be left.
  expect((await call('/user/repos')).length).toBeLessThanOrEqual(4);
  expect(await snapshot()).toEqual(before);
  expect(allFilesIn(join(cwd, 'generated_tests')) + stdout + stderr).not.toContain(AUTHORIZATION.slice(6));

  const { findings } = JSON.parse(readFileSync(join(cwd, 'generated_tests/findings.json'), 'utf8'));
  const fault = findings.find(
    ({ check, repeats, steps, serverLog }) => check === 'server-error' && repeats && steps.length > 1 && serverLog,
  );
  const printed = stdout.split('\n\n').find((section) => section.startsWith(`FAULT ${fault.id}`));
  const script = printed
    .split('\n')
    .filter((line) => line.startsWith('    '))
    .join('\n');
  const pasted = spawnSync('sh', ['-c', script], {
    env: { ...process.env, APISPAR_AUTHORIZATION: AUTHORIZATION },
    encoding: 'utf8',
  });
  expect(pasted.stdout.match(/HTTP\/1\.1 \d+/g).at(-1)).toBe('HTTP/1.1 500');
});
