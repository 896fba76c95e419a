// Every published vector and generated edge case, as questions for scenarios/answers.js and as the
// answers that it must give. The model runs here, on the host, and not under the emulator.
import { inject } from 'vitest';
import { toHex } from '../support/bytes.js';
import { EXTREME_SECRET_KEYS } from '../support/cases/exchanges.js';
import {
  exchangeEdgeCases,
  exchangeSamples,
  publicKeyEdgeCases,
  signatureEdgeCases,
  signatureSamples,
} from '../support/expectations.js';
import { slices } from '../support/lists.js';
import { publicKey as modelPublicKey } from '../support/model/x25519.js';
import { RULES } from '../support/rules.js';
import { RFC_7748 } from '../support/vectors/rfc7748.js';
import { RFC_8032 } from '../support/vectors/rfc8032.js';

const BATCH_SIZE = 33;
const folder = inject('folderVectors');

const hexOrNull = (bytes) => bytes && toHex(bytes);

const withSchemes = (vectors) =>
  Object.entries(vectors).flatMap(([scheme, list]) => list.map((vector) => ({ scheme, vector })));

const inHex = (sample) =>
  Object.fromEntries(Object.entries(sample).map(([key, bytes]) => [key, toHex(bytes)]));

const rfc7748 = [RFC_7748, ...(folder ? [folder.rfc7748] : [])];
const signatures = [
  ...withSchemes(RFC_8032),
  ...withSchemes(signatureSamples).map(({ scheme, vector }) => ({ scheme, vector: inHex(vector) })),
  ...(folder ? [folder.rfc8032, { ed25519: folder.knownAnswers }].flatMap(withSchemes) : []),
];
const exchanges = [...exchangeEdgeCases, ...exchangeSamples];
// The honest signatures come first, so that some batches hold under the strict rule too.
const claims = [
  ...signatureSamples.ed25519
    .slice(0, BATCH_SIZE)
    .map((x) => ({ ...x, strict: true, zip215: true })),
  ...signatureEdgeCases,
];

export const QUESTIONS = {
  rfc7748,
  signatures,
  exchanges: exchanges.map(({ secretKey, publicKey }) => ({ secretKey, publicKey })),
  exchangeKeys: [...EXTREME_SECRET_KEYS, ...exchangeSamples.map(({ secretKey }) => secretKey)],
  conversions: publicKeyEdgeCases.map(({ publicKey }) => publicKey),
  claims: claims.map(({ signature, message, publicKey }) => ({ signature, message, publicKey })),
  batchSize: BATCH_SIZE,
};

function verdictsUnder(rule) {
  const verdicts = claims.map((claim) => claim[rule]);
  const batches = slices(verdicts, BATCH_SIZE).map((batch) => batch.every(Boolean));
  return { single: verdicts, prepared: verdicts, each: verdicts, batches };
}

const shared = exchanges.map((item) => hexOrNull(item.shared));

export const ANSWERS = {
  rfc7748: rfc7748.map(({ single, iterated, exchange }) => ({
    single,
    iterated: iterated.after[1000],
    exchange,
  })),
  signatures: signatures.map(({ vector }) => ({ ...vector, verified: [true, true] })),
  exchanges: { single: shared, batch: shared },
  exchangeKeys: [
    ...EXTREME_SECRET_KEYS.map(modelPublicKey),
    ...exchangeSamples.map(({ ownPublicKey }) => ownPublicKey),
  ].map(toHex),
  conversions: publicKeyEdgeCases.map(({ montgomery }) => hexOrNull(montgomery)),
  verdicts: Object.fromEntries(RULES.map(({ rule }) => [rule, verdictsUnder(rule)])),
};
