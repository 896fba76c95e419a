import { sha256 } from '@noble/hashes/sha2.js';
import { encodeBase64Unpadded } from '../keys/encoding/base64.ts';
import { writePublicBlob } from '../keys/formats/ssh-blob.ts';
import type { Key } from '../keys/key.ts';
import { publicKeyOf } from './arguments.ts';

/** `'SHA256:…'`, as `ssh-keygen -l` prints it. */
export function fingerprint(key: Key): string {
  return `SHA256:${encodeBase64Unpadded(sha256(writePublicBlob(publicKeyOf(key, 'key'))))}`;
}
