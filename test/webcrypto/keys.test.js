import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import { crypto } from 'fast25519/webcrypto';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromHex } from '../support/bytes.js';
import { range } from '../support/lists.js';
import { expectFailure } from './support/errors.js';
import { ALICE, BOB, importPrivate, importPublic, SIGNER } from './support/keys.js';

const { subtle } = crypto;
const platform = globalThis.crypto.subtle;
const exportBytes = async (format, key) => new Uint8Array(await subtle.exportKey(format, key));

describe.each([SIGNER, ALICE])('$name', (sample) => {
  const { name, privateUsages, publicUsages } = sample;
  const other = sample === SIGNER ? ALICE : SIGNER;
  const importAs = (format, data, usages = privateUsages) =>
    subtle.importKey(format, data, name, true, usages);

  test('generates fresh pairs whose halves the platform finds to match', async () => {
    const usages = [...publicUsages, ...privateUsages];
    const [pair, next] = await Promise.all(
      range(2).map(() => subtle.generateKey(name.toUpperCase(), true, usages)),
    );
    expect(pair.privateKey).toMatchObject({
      type: 'private',
      algorithm: { name },
      usages: privateUsages,
    });
    expect(pair.publicKey).toMatchObject({ type: 'public', usages: publicUsages });
    const pkcs8 = await subtle.exportKey('pkcs8', pair.privateKey);
    const { x } = await platform.exportKey(
      'jwk',
      await importPrivate(platform, { ...sample, pkcs8 }),
    );
    expect((await subtle.exportKey('jwk', pair.publicKey)).x).toBe(x);
    expect((await subtle.exportKey('jwk', next.publicKey)).x).not.toBe(x);
  });

  test('converts between all formats', async () => {
    const extras = { ext: true, ...(sample === SIGNER && { alg: 'Ed25519' }) };
    for (const [format, data] of Object.entries({
      raw: sample.raw,
      spki: sample.spki,
      jwk: sample.publicJwk,
    })) {
      const key = await importAs(format, data, publicUsages);
      expect(await exportBytes('raw', key)).toEqual(sample.raw);
      expect(await exportBytes('spki', key)).toEqual(sample.spki);
      expect(await subtle.exportKey('jwk', key)).toEqual({
        ...sample.publicJwk,
        ...extras,
        key_ops: publicUsages,
      });
    }
    for (const [format, data] of Object.entries({ pkcs8: sample.pkcs8, jwk: sample.privateJwk })) {
      const key = await importAs(format, data);
      expect(await exportBytes('pkcs8', key)).toEqual(sample.pkcs8);
      expect(await subtle.exportKey('jwk', key)).toEqual({
        ...sample.privateJwk,
        ...extras,
        key_ops: privateUsages,
      });
      expect(await exportBytes('raw', await subtle.getPublicKey(key, []))).toEqual(sample.raw);
    }
  });

  test('shares no memory with what was imported or exported', async () => {
    for (const [format, usages] of Object.entries({ pkcs8: privateUsages, raw: [], spki: [] })) {
      const data = Buffer.from(sample[format]);
      const pending = importAs(format, data, usages);
      expect(new Uint8Array(data)).toEqual(sample[format]);
      data.fill(0);
      const key = await pending;
      (await exportBytes(format, key)).fill(0);
      expect(await exportBytes(format, key)).toEqual(sample[format]);
    }
  });

  test('keeps a key that is not extractable, whatever is written to it', async () => {
    const { privateKey, publicKey } = await subtle.generateKey(name, false, privateUsages);
    expect(publicKey.extractable).toBe(true);
    Object.defineProperty(privateKey, 'extractable', { value: true });
    for (const format of ['pkcs8', 'jwk']) {
      await expectFailure(
        subtle.exportKey(format, privateKey),
        'InvalidAccessError',
        /not extractable/,
      );
    }
  });

  test('shows no secret when logged', async () => {
    const key = await importPrivate(subtle, sample, false);
    const attributes = {
      type: 'private',
      extractable: false,
      algorithm: { name },
      usages: privateUsages,
    };
    expect(inspect(key)).toContain('CryptoKey');
    expect(inspect(key)).toContain(inspect(attributes));
    for (const customInspect of [true, false]) {
      const shown = inspect(key, {
        showHidden: true,
        showProxy: true,
        getters: true,
        depth: 9,
        customInspect,
      });
      expect(shown).not.toMatch(/Uint8Array|secret/i);
    }
    expect(Reflect.ownKeys(key)).toEqual([]);
    expect(JSON.stringify(key)).toBe('{}');
  });

  test('refuses usages and formats that do not fit the half', async () => {
    await expectFailure(subtle.generateKey(name, true, publicUsages), 'SyntaxError', /no use/);
    await expectFailure(subtle.generateKey(name, true, ['encrypt']), 'SyntaxError', /'encrypt'/);
    await expectFailure(subtle.generateKey(name, true, ['all']), 'TypeError', /usage/);
    await expectFailure(importAs('raw', sample.raw), 'SyntaxError', /public key/);
    await expectFailure(importAs('pkcs8', sample.pkcs8, []), 'SyntaxError', /no use/);
    await expectFailure(importAs('pem', sample.pkcs8), 'TypeError', /format/);
    await expectFailure(importAs('raw-seed', sample.secretKey), 'NotSupportedError', /raw-seed/);
    await expectFailure(
      subtle.exportKey('raw', await importPrivate(subtle, sample)),
      'InvalidAccessError',
      /public/,
    );
    await expectFailure(
      subtle.exportKey('pkcs8', await importPublic(subtle, sample)),
      'InvalidAccessError',
      /private/,
    );
  });

  test('refuses DER that is cut short, too long, or changed in any bit outside the key', async () => {
    for (const [format, usages] of Object.entries({ pkcs8: privateUsages, spki: [] })) {
      const der = sample[format];
      const damaged = [
        ...range(der.length).map((length) => der.subarray(0, length)),
        ...range(8 * (der.length - 32)).map((bit) => flipBit(der, bit)),
        concat(der, [0]),
        other[format],
      ];
      for (const data of damaged)
        await expectFailure(importAs(format, data, usages), 'DataError', /keyData/);
    }
    const version2 = concat(
      fromHex('3051020101'),
      sample.pkcs8.subarray(5),
      fromHex('812100'),
      sample.raw,
    );
    await expectFailure(importAs('pkcs8', version2), 'DataError', /version 2/);
    await expectFailure(importAs('raw', sample.spki, []), 'DataError', /32 bytes, but has 44/);
  });

  test.each([
    [{ kty: 'EC' }, /"kty"/],
    [{ crv: other.name }, /"crv"/],
    [{ ext: false }, /"ext"/],
    [{ use: sample === SIGNER ? 'enc' : 'sig' }, /"use"/],
    [{ key_ops: [] }, /"key_ops" lacks/],
    [{ key_ops: [...privateUsages, ...privateUsages] }, /twice/],
    [{ x: undefined }, /"x"/],
    [{ x: BOB.publicJwk.x }, /another key's/],
    [{ d: `${sample.privateJwk.d}=` }, /"d"/],
  ])('refuses the JWK with fault %#, without quoting it', async (members, cause) => {
    const error = await expectFailure(
      importAs('jwk', { ...sample.privateJwk, ...members }),
      'DataError',
      cause,
    );
    expect(inspect(error)).not.toContain(sample.privateJwk.d);
  });
});

test('takes every kind of BufferSource, from any realm', async () => {
  const padded = concat([1, 2, 3, 4], SIGNER.raw, [5]).buffer;
  const foreign = runInNewContext('Uint8Array.from(bytes)', { bytes: SIGNER.raw });
  for (const raw of [
    new DataView(padded, 4, 32),
    new Uint32Array(padded, 4, 8),
    foreign,
    foreign.buffer,
  ]) {
    expect(await exportBytes('raw', await importPublic(subtle, { ...SIGNER, raw }))).toEqual(
      SIGNER.raw,
    );
  }
  const shared = new SharedArrayBuffer(32);
  for (const raw of ['a'.repeat(32), [...SIGNER.raw], shared, new Uint8Array(shared), null]) {
    await expectFailure(importPublic(subtle, { ...SIGNER, raw }), 'TypeError', /keyData/);
  }
});

test('cloning a key fails, rather than losing it', async () => {
  const key = await importPrivate(subtle, SIGNER);
  expect(() => structuredClone(key)).toThrow(expect.objectContaining({ name: 'DataCloneError' }));
});
