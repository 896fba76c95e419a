// What provide-expectations.js computed.
import { inject } from 'vitest';
import { deserialise } from './cases/serialise.js';

export const {
  signatureEdgeCases,
  publicKeyEdgeCases,
  exchangeEdgeCases,
  exchangeSamples,
  signatureSamples,
} = deserialise(inject('expectations'));
