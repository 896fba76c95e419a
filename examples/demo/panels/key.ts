import { ed25519 } from 'fast25519';
import { jwkThumbprint, type Key } from 'fast25519/keys';
import { fingerprint } from 'fast25519/ssh';
import { byId, onPress } from '../widgets/dom.ts';
import { drawMosaic } from '../widgets/mosaic.ts';
import { statusLine } from '../widgets/status.ts';
import { startKeyExport } from './key-export.ts';
import { startKeyImport } from './key-import.ts';

const generate = (): Key => ({ type: 'ed25519', ...ed25519.keygen() });

function showKey(key: Key, origin: string): void {
  const isSigning = key.type === 'ed25519';
  const kind = `${isSigning ? 'Ed25519' : 'X25519'} ${key.secretKey ? 'key pair' : 'public key'}`;
  byId('key-kind').textContent = [kind, origin, key.comment].filter(Boolean).join(' · ');
  // SSH has no fingerprint for an X25519 key.
  byId('fingerprint').textContent = isSigning
    ? fingerprint(key)
    : `JWK thumbprint ${jwkThumbprint(key)}`;
  drawMosaic(byId('key-mosaic'), key.publicKey);
}

/** Returns a way to get the current key. */
export function startKeyPanel(): () => Key {
  const status = statusLine('key-status');
  let current = generate();
  const offerFormats = startKeyExport(() => current, status);

  function use(key: Key, origin: string): void {
    current = key;
    showKey(key, origin);
    offerFormats();
    status.show('idle');
  }

  use(current, 'generated here');
  onPress('generate', () => use(generate(), 'generated here'));
  startKeyImport((key) => use(key, 'imported'), status);
  return () => current;
}
