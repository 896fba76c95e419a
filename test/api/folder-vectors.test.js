import { inject, test } from 'vitest';
import { testRfc7748, testRfc8032, testSignatures } from '../support/vector-tests.js';

const vectors = inject('folderVectors');

if (vectors) {
  testRfc7748(vectors.rfc7748);
  testRfc8032(vectors.rfc8032);
  testSignatures('the known answers of sign.input', 'ed25519', vectors.knownAnswers, 1024);
} else {
  test.skip('needs FAST25519_VECTORS to name a folder with sign.input and the rfc*.json files');
}
