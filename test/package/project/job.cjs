// The main job, through every entry point. It uses nothing of its host, so that it runs anywhere.
const filled = (length, value) => new Uint8Array(length).fill(value);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

// Enough for the kernels that work on several items, or several blocks, at once.
const secretKeys = Array.from({ length: 9 }, (_, index) => filled(32, index + 1));
const message = filled(1000, 7);

async function signAndVerify(ed25519) {
  const claims = secretKeys.map((secretKey) => ({
    signature: ed25519.sign(message, secretKey),
    message,
    publicKey: ed25519.getPublicKey(secretKey),
  }));
  const [{ signature, publicKey }] = claims;
  const forged = { signature, message: filled(1000, 8), publicKey };
  const fresh = ed25519.keygen();
  const freshSignature = ed25519.prepareSecretKey(fresh.secretKey).sign(message);
  return {
    signatures: claims.map((claim) => hex(claim.signature)),
    asyncSignature: hex(await ed25519.signAsync(message, secretKeys[0])),
    accepted: [
      ed25519.verify(signature, message, publicKey),
      ed25519.preparePublicKey(fresh.publicKey).verify(freshSignature, message),
      await ed25519.verifyBatchAsync(claims, { zip215: true }),
    ],
    refused: ed25519.verifyEach([...claims, forged]).indexOf(false),
  };
}

function agree(x25519) {
  const publicKey = x25519.getPublicKey(secretKeys[0]);
  const pairs = secretKeys.map((secretKey) => ({ secretKey, publicKey }));
  return {
    secret: hex(x25519.getSharedSecret(secretKeys[1], publicKey)),
    secrets: x25519.getSharedSecretBatch(pairs).map(hex),
  };
}

async function useSubpaths({ core, keys, ssh, webcrypto }) {
  const pem = keys.exportKey(
    { type: 'ed25519', ...core.ed25519.keygen(secretKeys[0]) },
    'pkcs8-pem',
  );
  const key = keys.importKey(pem);
  const options = { namespace: 'file' };
  const { subtle } = webcrypto.crypto;
  const der = keys.exportKey(key, 'pkcs8-der');
  const cryptoKey = await subtle.importKey('pkcs8', der, 'Ed25519', false, ['sign']);
  return {
    pem,
    sshsig: ssh.sshsig.verify(ssh.sshsig.sign(message, key, options), message, key, options),
    subtleSignature: hex(new Uint8Array(await subtle.sign('Ed25519', cryptoKey, message))),
  };
}

async function runJob(library) {
  const { ed25519, x25519, backend } = library.core;
  const results = {
    ...(await signAndVerify(ed25519)),
    ...agree(x25519),
    ...(await useSubpaths(library)),
  };
  return { backend: backend(), results };
}

module.exports = { message, runJob, secretKeys };
