import { BIT_STRING, INTEGER, openSequence, SEQUENCE } from '../encoding/der.ts';
import { unsupported } from '../errors.ts';
import type { Key } from '../key.ts';
import { readSpkiFields } from './spki.ts';

const VERSION = 0xa0;
const REQUEST_ATTRIBUTES = 0xa0;

/** The subject's key (RFC 5280, section 4.1). Nothing about the certificate is verified. */
export function readCertificateKey(der: Uint8Array): Key {
  const certificate = openSequence(der);
  const fields = certificate.sequence();
  certificate.read(SEQUENCE);
  certificate.read(BIT_STRING);
  certificate.end();

  fields.optional(VERSION);
  fields.read(INTEGER);
  // The signature's algorithm and the issuer. A request has its subject and key here.
  fields.read(SEQUENCE);
  fields.read(SEQUENCE);
  if (fields.nextTag === REQUEST_ATTRIBUTES) {
    throw unsupported('this is a certificate request', 'get its key with: openssl req -pubkey');
  }
  // The validity and the subject.
  fields.read(SEQUENCE);
  fields.read(SEQUENCE);
  return readSpkiFields(fields.sequence());
}
