import fc from 'fast-check';
import { ed25519 } from 'fast25519';
import { exportKey, importKey } from 'fast25519/keys';
import { expect, test } from 'vitest';
import { publicPart } from './support/files.js';
import { MANGLINGS } from './support/manglings.js';

const keys = fc
  .uint8Array({ minLength: 32, maxLength: 32 })
  .map((seed) => ({ type: 'ed25519', ...ed25519.keygen(seed) }));

const comments = fc.stringMatching(/^[\w@é名]([\w@é名 .:#=-]{0,30}[\w@é名])?$/);
const manglings = fc.constantFrom(...Object.keys(MANGLINGS));

test('whatever is exported imports again, however it was kept', () => {
  const property = fc.property(keys, comments, manglings, (key, comment, mangling) => {
    const expectations = {
      'pkcs8-pem': key,
      'spki-pem': publicPart(key),
      'jwk-private': key,
      openssh: { ...key, comment },
      'openssh-public': { ...publicPart(key), comment },
    };
    for (const [format, expected] of Object.entries(expectations)) {
      const file = exportKey(key, format, { comment });
      const text = typeof file === 'string' ? file : JSON.stringify(file);
      expect(importKey(MANGLINGS[mangling](text))).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 25519, numRuns: 300 });
});
