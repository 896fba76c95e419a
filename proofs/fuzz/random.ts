/** Repeatable random choices. */
import { type Cipher, createCipheriv, createHash } from 'node:crypto';

export class Random {
  readonly #stream: Cipher;

  constructor(seed: string) {
    const key = createHash('sha256').update(seed).digest();
    this.#stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  }

  bytes(length: number): Buffer {
    return this.#stream.update(Buffer.alloc(length));
  }

  below(limit: number): number {
    return this.bytes(4).readUInt32LE() % limit;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  word(): bigint {
    return this.bytes(8).readBigUInt64LE();
  }
}
