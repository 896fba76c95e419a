// Keys from ssh-keygen, and an sshd of the tests' own on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { afterAll, beforeAll } from 'vitest';

export const LOOPBACK = '127.0.0.1';
export const USER = userInfo().username;

/** Writes the files `name` and `name.pub`. A later argument overrides a default. */
export function sshKeygen(workspace, name, ...args) {
  workspace.remove(name);
  workspace.run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'test', '-f', name, ...args]);
  return {
    secretFile: workspace.read(name),
    publicLine: `${workspace.read(`${name}.pub`)}`.trim(),
  };
}

async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Settles once sshd listens, or with its log if it ends before that. */
function whenListening(child) {
  return new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (chunk) => {
      log += chunk;
      if (log.includes('Server listening')) resolve();
    });
    child.on('error', (error) =>
      reject(new Error(`${error.message}; scripts/setup installs sshd`)),
    );
    child.on('close', () => reject(new Error(`sshd ended:\n${log}`)));
  });
}

function writeConfiguration(workspace, port, settings) {
  const lines = [
    `ListenAddress ${LOOPBACK}:${port}`,
    `HostKey "${workspace.path('host_key')}"`,
    `AuthorizedKeysFile "${workspace.path('authorized_keys')}"`,
    'AuthenticationMethods publickey',
    'PidFile none',
    'PermitUserRC no',
    // The temporary folder's parent is writable by all.
    'StrictModes no',
    'UsePAM no',
    ...settings,
  ];
  return workspace.path(workspace.write('sshd_config', `${lines.join('\n')}\n`));
}

/**
 * Runs sshd during a file's tests, for the current user, with the workspace's `host_key` and
 * `authorized_keys`. The result has its `port` once the tests run.
 */
export function useSshd(workspace, settings = []) {
  const server = {};
  let child;
  beforeAll(async () => {
    // As root, sshd insists on this empty folder, which otherwise its service makes.
    if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
    server.port = await freePort();
    const configuration = writeConfiguration(workspace, server.port, settings);
    child = spawn('/usr/sbin/sshd', ['-D', '-e', '-f', configuration], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    await whenListening(child);
  });
  afterAll(async () => {
    if (child?.exitCode === null && child.kill()) await once(child, 'exit');
  });
  return server;
}
