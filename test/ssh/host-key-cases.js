// known_hosts files and their verdicts. test/interop puts the same ones to the real ssh.
import { foreignLine, sshLine, testKey } from '../keys/support/files.js';

/** For the host 'host.example.com' at `port`, which is not 22, presenting `key`. */
export function hostKeyCases(key, port, rsa = foreignLine('ssh-rsa')) {
  const ours = sshLine(key);
  const other = sshLine(testKey('another host'));
  const name = `[host.example.com]:${port}`;
  return [
    ['unknown', ''],
    ['match', `${name} ${ours}`],
    ['match', `a,${name.toUpperCase()},b\t${ours}`],
    ['match', `[*.ex?mple.com]:* ${ours}`],
    ['match', `${name} ${other}\n${name} ${ours}\n${name} ${rsa}`],
    ['mismatch', `${name} ${other}`],
    ['mismatch', `${name} ${rsa}`],
    ['mismatch', `${name} ${rsa.replace('ssh-rsa', 'rsa-sha2-512')}`],
    ['mismatch', `${name} ${other}\r\r`],
    ['unknown', `${name} ${other.slice(0, 40)}`],
    ['unknown', `[host.example.com]:1 ${ours}`],
    ['unknown', `[host.example]:${port} ${ours}`],
    ['unknown', `[*]:*,!${name} ${ours}`],
    ['unknown', `!elsewhere ${ours}`],
    ['unknown', `#${name} ${ours}`],
    ['unknown', `@cert-authority ${name} ${ours}`],
    ['unknown', `@revoked ${name} ${other}`],
    ['revoked', `${name} ${ours}\n@revoked * ${ours}`],
    ['revoked', `@revoked ${name} ${ours}\n${name} ${other}`],
    ['revoked', `${name} ${ours}\n@revoked * ${ours}\r `],
    ['revoked', `${name} ${ours}\n@revoked * ${ours}\r stolen`],
    ['revoked', `${name} ${ours}\n@revoked * ${ours}\f`],
    ['match', `@revoked elsewhere ${ours}\n${name} ${ours}`],
    // Without an entry for the port, ssh tries the bare name, but only to find a match.
    ['match', `host.example.com ${ours}`],
    ['unknown', `host.example.com ${other}`],
    ['mismatch', `host.example.com ${ours}\n${name} ${other}`],
  ];
}
