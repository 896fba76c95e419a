// Seeded random inputs with the model's answers.
import { range } from '../lists.js';
import * as ed25519 from '../model/ed25519.js';
import * as x25519 from '../model/x25519.js';
import { seededRandom } from '../random.js';

export const SCHEMES = ['ed25519', 'ed25519ctx', 'ed25519ph'];

export function signatureSamples(scheme, count) {
  const random = seededRandom(`${scheme} samples`);
  return range(count).map(() => {
    const secretKey = random.bytes(32);
    const message = random.bytes(random.below(300));
    const context = scheme === 'ed25519' ? undefined : random.bytes(1 + random.below(255));
    const { publicKey } = ed25519.expand(secretKey);
    const signature = ed25519.sign(message, secretKey, scheme, context);
    return { secretKey, publicKey, message, context, signature };
  });
}

export function exchangeSamples(count) {
  const random = seededRandom('exchange samples');
  return range(count).map(() => {
    const [secretKey, publicKey] = [random.bytes(32), random.bytes(32)];
    const shared = x25519.sharedSecret(secretKey, publicKey);
    return { secretKey, publicKey, shared, ownPublicKey: x25519.publicKey(secretKey) };
  });
}
