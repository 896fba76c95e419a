// Fetches a server's host key by a real key exchange (RFC 8731), verifies that the server holds
// it, and judges it by a known_hosts file. Exits with 0 only for a match.
//
//   node examples/ssh-host-key.js <host> <port> <known_hosts>

import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { ed25519, x25519 } from 'fast25519';
import { importKey } from 'fast25519/keys';
import { checkHostKey, fingerprint } from 'fast25519/ssh';

const CLIENT_VERSION = 'SSH-2.0-fast25519_example';
const [DISCONNECT, KEXINIT, KEX_ECDH_INIT, KEX_ECDH_REPLY] = [1, 20, 30, 31];
const MAX_BYTES = 100_000;

/** @param {number} value */
const uint32 = (value) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);

/** @param {(string | Uint8Array)[]} values */
function strings(...values) {
  const buffers = values.map((value) => Buffer.from(value));
  return Buffer.concat(buffers.flatMap((bytes) => [uint32(bytes.length), bytes]));
}

/** @param {Buffer} bytes @param {number} count */
function splitStrings(bytes, count) {
  const parts = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4 + bytes.readUInt32BE(at)) {
    parts.push(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)));
  }
  if (parts.length !== count) throw new Error("the server's reply is damaged");
  return parts;
}

/** The shared secret counts as a big-endian number, in its shortest signed form. @param {Uint8Array} bytes */
function mpint(bytes) {
  const digits = bytes.subarray(bytes.findIndex((byte) => byte !== 0));
  return digits[0] & 0x80 ? Buffer.concat([Buffer.of(0), digits]) : digits;
}

/** SSH's lines and packets, before encryption begins. @param {import('node:net').Socket} socket */
function transport(socket) {
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);

  /** @param {number} length */
  async function read(length) {
    while (unread.length < length) {
      const { done, value } = await chunks.next();
      if (done) throw new Error('the server closed the connection');
      if (socket.bytesRead > MAX_BYTES) throw new Error('the server does not speak SSH');
      unread = Buffer.concat([unread, value]);
    }
    const bytes = unread.subarray(0, length);
    unread = unread.subarray(length);
    return bytes;
  }

  return {
    async receiveVersion() {
      for (;;) {
        let line = '';
        while (!line.endsWith('\n')) line += (await read(1)).toString('latin1');
        if (line.startsWith('SSH-')) return Buffer.from(line.replace(/\r?\n/, ''), 'latin1');
      }
    },
    /** @param {number} type */
    async receive(type) {
      for (;;) {
        const packet = await read((await read(4)).readUInt32BE());
        const payload = packet.subarray(1, packet.length - packet[0]);
        if (payload[0] === type) return payload;
        if (payload[0] === DISCONNECT) throw new Error('the server refused the exchange');
      }
    },
    /** @param {Buffer} payload */
    send(payload) {
      const padding = 4 + (7 - (payload.length % 8));
      const length = uint32(1 + payload.length + padding);
      socket.write(Buffer.concat([length, Buffer.of(padding), payload, randomBytes(padding)]));
    },
  };
}

/** The ciphers are never used, but the server must know one of them. */
function proposal() {
  const ciphers = 'chacha20-poly1305@openssh.com,aes256-gcm@openssh.com,aes256-ctr';
  const macs = 'hmac-sha2-256-etm@openssh.com,hmac-sha2-256';
  const bothWays = [ciphers, macs, 'none', ''].flatMap((list) => [list, list]);
  const lists = strings('curve25519-sha256', 'ssh-ed25519', ...bothWays);
  return Buffer.concat([Buffer.of(KEXINIT), randomBytes(16), lists, Buffer.alloc(5)]);
}

/** @param {import('node:net').Socket} socket */
async function fetchHostKey(socket) {
  const server = transport(socket);
  const ours = x25519.keygen();
  const ourProposal = proposal();
  socket.write(`${CLIENT_VERSION}\r\n`);
  const serverVersion = await server.receiveVersion();
  server.send(ourProposal);
  const theirProposal = await server.receive(KEXINIT);
  server.send(Buffer.concat([Buffer.of(KEX_ECDH_INIT), strings(ours.publicKey)]));
  const reply = await server.receive(KEX_ECDH_REPLY);
  const [hostBlob, theirPublicKey, signatureBlob] = splitStrings(reply.subarray(1), 3);

  const shared = x25519.getSharedSecret(ours.secretKey, theirPublicKey);
  const exchangeHash = createHash('sha256')
    .update(strings(CLIENT_VERSION, serverVersion, ourProposal, theirProposal))
    .update(strings(hostBlob, ours.publicKey, theirPublicKey, mpint(shared)))
    .digest();
  ours.secretKey.fill(0);
  shared.fill(0);

  const hostKey = importKey(hostBlob);
  const [, signature] = splitStrings(signatureBlob, 2);
  if (ed25519.verify(signature, exchangeHash, hostKey.publicKey)) return hostKey;
  throw new Error("the host's signature is wrong");
}

/** @param {string} host @param {number} port @param {string} knownHostsPath */
async function main(host, port, knownHostsPath) {
  const knownHosts = readFileSync(knownHostsPath);
  const socket = connect({ host, port, timeout: 60_000 });
  socket.on('timeout', () => socket.destroy(new Error('the server does not answer')));
  const hostKey = await fetchHostKey(socket).finally(() => socket.destroy());
  const verdict = checkHostKey(knownHosts, host, port, hostKey);
  console.log(`${fingerprint(hostKey)} ${verdict}`);
  return verdict === 'match' ? 0 : 1;
}

const [host, port, knownHostsPath] = process.argv.slice(2);
if (knownHostsPath) {
  process.exitCode = await main(host, Number(port), knownHostsPath).catch((error) => {
    console.error(`Could not check the host key: ${error.message}`);
    return 2;
  });
} else {
  console.error('Usage: node examples/ssh-host-key.js <host> <port> <known_hosts>');
  process.exitCode = 2;
}
