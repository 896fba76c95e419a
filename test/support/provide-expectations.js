// Global setup: runs the model once, for all back ends.
import { exchangeEdgeCases } from './cases/exchanges.js';
import { publicKeyEdgeCases } from './cases/public-keys.js';
import { exchangeSamples, SCHEMES, signatureSamples } from './cases/samples.js';
import { serialise } from './cases/serialise.js';
import { signatureEdgeCases } from './cases/signatures.js';

export default function provideExpectations(project) {
  const expectations = {
    signatureEdgeCases: signatureEdgeCases(),
    publicKeyEdgeCases: publicKeyEdgeCases(),
    exchangeEdgeCases: exchangeEdgeCases(),
    exchangeSamples: exchangeSamples(130),
    signatureSamples: Object.fromEntries(
      SCHEMES.map((scheme) => [scheme, signatureSamples(scheme, scheme === 'ed25519' ? 130 : 32)]),
    ),
  };
  project.provide('expectations', serialise(expectations));
}
