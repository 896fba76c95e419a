// Prints the library's answers to a file of questions, for cpu-tests.js to judge.
import { readFileSync } from 'node:fs';
import { toHex } from '../../support/bytes.js';
import { deserialise } from '../../support/cases/serialise.js';
import { slices } from '../../support/lists.js';
import { RULES } from '../../support/rules.js';
import {
  answerExchange,
  answerIteration,
  answerMultiplication,
  answerSignatureVector,
} from '../../support/vectors/check.js';
import { library } from './library.js';

const { ed25519, x25519 } = library;
const questions = deserialise(readFileSync(process.argv[3], 'utf8'));

function hexUnless(code, action) {
  try {
    return toHex(action());
  } catch (error) {
    if (error.code !== code) throw error;
    return null;
  }
}

const answerRfc7748 = ({ single, iterated, exchange }) => ({
  single: single.map((vector) => answerMultiplication(x25519, vector)),
  iterated: answerIteration(x25519, iterated, 1000),
  exchange: answerExchange(x25519, exchange),
});

const answerExchanges = (items) => ({
  single: items.map(({ secretKey, publicKey }) =>
    hexUnless('ERR_LOW_ORDER_POINT', () => x25519.getSharedSecret(secretKey, publicKey)),
  ),
  batch: x25519.getSharedSecretBatch(items).map((shared) => shared && toHex(shared)),
});

const preparedKeys = new Map();

function prepared(publicKey) {
  const id = toHex(publicKey);
  if (!preparedKeys.has(id)) preparedKeys.set(id, ed25519.preparePublicKey(publicKey));
  return preparedKeys.get(id);
}

const verdictsOn = (items, options) => ({
  single: items.map((item) =>
    ed25519.verify(item.signature, item.message, item.publicKey, options),
  ),
  prepared: items.map((item) =>
    prepared(item.publicKey).verify(item.signature, item.message, options),
  ),
  each: ed25519.verifyEach(items, options),
  batches: slices(items, questions.batchSize).map((batch) => ed25519.verifyBatch(batch, options)),
});

const answers = {
  backend: library.backend(),
  rfc7748: questions.rfc7748.map(answerRfc7748),
  signatures: questions.signatures.map(({ scheme, vector }) =>
    answerSignatureVector(library[scheme], vector),
  ),
  exchanges: answerExchanges(questions.exchanges),
  exchangeKeys: questions.exchangeKeys.map((secretKey) => toHex(x25519.getPublicKey(secretKey))),
  conversions: questions.conversions.map((publicKey) =>
    hexUnless('ERR_INVALID_PUBLIC_KEY', () => ed25519.utils.toMontgomery(publicKey)),
  ),
  verdicts: Object.fromEntries(
    RULES.map(({ rule, options }) => [rule, verdictsOn(questions.claims, options)]),
  ),
};
console.log(JSON.stringify(answers));
