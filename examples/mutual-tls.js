// Issues Ed25519 certificates with @peculiar/x509 on this library's WebCrypto, then has node:tls
// and `openssl s_client` authenticate each other with them: `node examples/mutual-tls.js`.
// The handshake itself is OpenSSL's on both sides.

import 'reflect-metadata';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { promisify } from 'node:util';
import * as x509 from '@peculiar/x509';
import { crypto } from 'fast25519/webcrypto';

x509.cryptoProvider.set(crypto);

const HOUR = 3_600_000;

/** @typedef {{ subject: string, keys: CryptoKeyPair, certificate: string }} Identity */

/**
 * @param {string} subject
 * @param {x509.Extension[]} extensions
 * @param {Identity} [ca] without one, makes a CA, whose key is not extractable
 * @returns {Promise<Identity>}
 */
async function issue(subject, extensions, ca) {
  const keys = await crypto.subtle.generateKey('Ed25519', Boolean(ca), ['sign', 'verify']);
  const issuer = ca ?? { subject, keys };
  const { digitalSignature, keyCertSign } = x509.KeyUsageFlags;
  const certificate = await x509.X509CertificateGenerator.create({
    subject,
    issuer: issuer.subject,
    notBefore: new Date(Date.now() - HOUR),
    notAfter: new Date(Date.now() + HOUR),
    publicKey: keys.publicKey,
    signingKey: issuer.keys.privateKey,
    extensions: [
      new x509.BasicConstraintsExtension(!ca, undefined, true),
      new x509.KeyUsagesExtension(ca ? digitalSignature : keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.keys.publicKey),
      ...extensions,
    ],
  });
  return { subject, keys, certificate: certificate.toString('pem') };
}

/** @param {Identity} identity */
async function privateKeyPem({ keys }) {
  return x509.PemConverter.encode(
    await crypto.subtle.exportKey('pkcs8', keys.privateKey),
    'PRIVATE KEY',
  );
}

const ca = await issue('CN=Example CA', []);
const serverExtensions = [
  new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
  new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: '127.0.0.1' }]),
];
const clientExtensions = [new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth])];
const server = await issue('CN=server', serverExtensions, ca);
const client = await issue('CN=client', clientExtensions, ca);

const listener = createServer(
  {
    ca: ca.certificate,
    cert: server.certificate,
    key: await privateKeyPem(server),
    minVersion: 'TLSv1.3',
    requestCert: true,
    rejectUnauthorized: true,
  },
  (socket) => {
    const { CN } = socket.getPeerCertificate().subject;
    socket.once('data', () => socket.end(`The server authenticated ${CN}.\n`));
  },
).listen(0, '127.0.0.1');
await once(listener, 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (listener.address());

const folder = mkdtempSync(join(tmpdir(), 'mutual-tls-'));
try {
  writeFileSync(join(folder, 'ca.pem'), ca.certificate);
  writeFileSync(join(folder, 'client.pem'), client.certificate);
  writeFileSync(join(folder, 'client.key'), await privateKeyPem(client), { mode: 0o600 });
  const options = [
    ...['-connect', `127.0.0.1:${port}`, '-tls1_3', '-groups', 'X25519', '-brief', '-ign_eof'],
    ...['-cert', 'client.pem', '-key', 'client.key'],
    ...['-CAfile', 'ca.pem', '-verify_ip', '127.0.0.1', '-verify_return_error', '-x509_strict'],
  ];
  const run = promisify(execFile)('openssl', ['s_client', ...options], { cwd: folder });
  run.child.stdin?.end('hello\n');
  const { stdout, stderr } = await run;
  process.stdout.write(stderr + stdout);
} finally {
  listener.close();
  rmSync(folder, { recursive: true });
}
