import { x25519 } from 'fast25519';
import { byId, onPress } from '../widgets/dom.ts';
import { drawMosaic } from '../widgets/mosaic.ts';
import { statusLine } from '../widgets/status.ts';

const STEP_MILLISECONDS = 900;

const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS));

function showPair(
  row: 'secret' | 'public' | 'shared',
  ofAlice: Uint8Array,
  ofBob: Uint8Array,
): void {
  byId(`alice-${row}`).textContent = toHex(ofAlice);
  byId(`bob-${row}`).textContent = toHex(ofBob);
}

export function startAgreePanel(): void {
  const status = statusLine('agree-status');
  onPress('agree', async () => {
    for (const value of byId('exchange').querySelectorAll('code, .mosaic')) value.replaceChildren();

    const alice = x25519.keygen();
    const bob = x25519.keygen();
    status.show('busy', 'Each picks a random secret key…');
    showPair('secret', alice.secretKey, bob.secretKey);
    await pause();

    status.show('busy', 'They swap public keys, in the open…');
    showPair('public', alice.publicKey, bob.publicKey);
    await pause();

    const ofAlice = x25519.getSharedSecret(alice.secretKey, bob.publicKey);
    const ofBob = x25519.getSharedSecret(bob.secretKey, alice.publicKey);
    showPair('shared', ofAlice, ofBob);
    drawMosaic(byId('alice-mosaic'), ofAlice);
    drawMosaic(byId('bob-mosaic'), ofBob);
    if (toHex(ofAlice) === toHex(ofBob)) status.show('good', 'The same 32 bytes, never sent.');
    else status.show('bad', 'The secrets differ.');
  });
}
