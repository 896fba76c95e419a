// Runs published vectors through a library, and gives the answers in the vectors' own shape.
import { fromHex, toHex } from '../bytes.js';

/** Equal to `{ ...vector, verified: [true, true] }` if all is well. */
export function answerSignatureVector(scheme, vector) {
  const [secretKey, message] = [fromHex(vector.secretKey), fromHex(vector.message)];
  const options = vector.context === undefined ? {} : { context: fromHex(vector.context) };
  const [signature, publicKey] = [fromHex(vector.signature), fromHex(vector.publicKey)];
  return {
    ...vector,
    publicKey: toHex(scheme.getPublicKey(secretKey)),
    signature: toHex(scheme.sign(message, secretKey, options)),
    verified: [false, true].map((zip215) =>
      scheme.verify(signature, message, publicKey, { ...options, zip215 }),
    ),
  };
}

export function answerMultiplication(x25519, vector) {
  const output = x25519.getSharedSecret(fromHex(vector.scalar), fromHex(vector.u));
  return { ...vector, output: toHex(output) };
}

export function answerIteration(x25519, { start }, steps) {
  let [scalar, u] = [fromHex(start), fromHex(start)];
  for (let step = 0; step < steps; step++)
    [scalar, u] = [x25519.getSharedSecret(scalar, u), scalar];
  return toHex(scalar);
}

/** `shared` is given only if both sides agree on it. */
export function answerExchange(x25519, vector) {
  const [alice, bob] = [fromHex(vector.aliceSecret), fromHex(vector.bobSecret)];
  const shared = toHex(x25519.getSharedSecret(alice, fromHex(vector.bobPublic)));
  const agreed = shared === toHex(x25519.getSharedSecret(bob, fromHex(vector.alicePublic)));
  return {
    ...vector,
    alicePublic: toHex(x25519.getPublicKey(alice)),
    bobPublic: toHex(x25519.getPublicKey(bob)),
    shared: agreed ? shared : null,
  };
}
