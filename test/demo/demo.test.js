import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
} from 'vitest';
import { POLICY } from '../../examples/demo/vite.config.ts';
import { LAUNCHERS, PATIENCE } from './browsers.js';
import { buildSite, serveSite } from './site.js';
import { visitor } from './visitor.js';

const scratch = mkdtempSync(join(tmpdir(), 'fast25519-demo-'));
const site = join(scratch, 'site');
const addressOf = (server) => server.resolvedUrls.local[0];
let server;

beforeAll(async () => {
  await buildSite(site);
  server = await serveSite(site);
});

afterAll(async () => {
  await server?.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

describe.each(Object.keys(LAUNCHERS))('%s', (browserName) => {
  const folder = join(scratch, browserName);
  const shell = (command) => execFileSync('sh', ['-c', command], { cwd: folder, encoding: 'utf8' });
  let browser;
  let page;
  let user;
  let requests;
  let errors;

  beforeAll(async () => {
    mkdirSync(folder);
    browser = await LAUNCHERS[browserName](folder);
    page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on('request', (request) => requests?.push(`${request.method()} ${request.url()}`));
    page.on('pageerror', (error) => errors?.push(error.message));
    await page.evaluateOnNewDocument(() => {
      window.violations = [];
      addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));
    });
    user = visitor(page, folder);
  });

  afterAll(() => browser?.close());

  describe('under its own policy', () => {
    beforeEach(async () => {
      requests = [];
      errors = [];
      await page.setViewport({ width: 1120, height: 900 });
      await page.goto(addressOf(server));
    });

    // Whatever a test does, the page asks only for its own files, and tries nothing forbidden.
    afterEach(async () => {
      const address = addressOf(server);
      const isOwn = (request) =>
        /^GET (assets\/[\w-]+\.(js|css|svg))?$/.test(request.replace(address, '')) ||
        // These never reach a network. Firefox draws its own widgets with a data: font.
        /^GET (blob|data):/.test(request);
      expect(requests).toContain(`GET ${address}`);
      expect(requests.filter((request) => !isOwn(request))).toEqual([]);
      expect(await page.evaluate(() => violations)).toEqual([]);
      expect(errors).toEqual([]);
    });

    test('signs a text for ssh-keygen, and refuses a changed character', async () => {
      await user.paste('sign-text', 'Pay Zoë 100 €\non Friday.');
      await user.press('sign');
      await user.status('verdict', 'good');
      await user.save('save-signature', 'message.txt.sig');
      await user.save('save-message', 'message.txt');
      await user.save('save-signers', 'allowed_signers');
      expect(shell(await user.text('ssh-command'))).toContain(await user.text('fingerprint'));

      await user.press('tamper');
      expect(await user.status('verdict', 'bad')).toBe('Invalid signature');
      expect(await user.value('verify-text')).toBe('Pay Zoë 900 €\non Friday.');
      await user.press('tamper');
      await user.status('verdict', 'good');
      await page.type('#verify-text', '!');
      expect(await user.status('verdict', 'bad')).toBe('Invalid signature');
    });

    test('streams a file with progress', async () => {
      const name = "it's $large.bin";
      writeFileSync(join(folder, name), randomBytes(9_000_000));
      await user.choose('sign-file', join(folder, name));
      await page.waitForSelector('#sign-remove', { visible: true });
      await user.press('sign');
      expect(await user.status('sign-status', 'good')).toContain('9,000,000 bytes');
      expect(await user.value('sign-progress')).toBeGreaterThan(0.5);
      await user.status('verdict', 'good');
      writeFileSync(join(folder, `${name}.sig`), await user.value('verify-signature'));
      writeFileSync(join(folder, 'allowed_signers'), `demo ${await user.value('verify-key')}\n`);
      expect(shell(await user.text('ssh-command'))).toMatch(/^Good "file" signature/);
      await user.press('tamper');
      expect(await user.status('verdict', 'bad')).toBe('Invalid signature');
    });

    test("reads ssh-keygen's encrypted key and its signature, and writes a key for it", async () => {
      const comment = '<img src=x onerror=alert(1)><b>bold</b>';
      shell(`ssh-keygen -q -t ed25519 -a 2 -N sesame -C '${comment}' -f theirs`);
      await user.drop('key-panel', 'theirs', readFileSync(join(folder, 'theirs')));
      expect(await user.status('key-status', 'bad')).toContain('Type its passphrase');
      await page.keyboard.type('sesame\n');
      await user.status('key-status', 'good');
      expect(shell('ssh-keygen -lf theirs.pub').split(' ')[1]).toBe(await user.text('fingerprint'));

      await user.unfold('export-details');
      await page.select('#export-format', 'openssh');
      await user.save('export', 'demo_ed25519');
      const signature = shell(
        'chmod 600 demo_ed25519; printf hi | ssh-keygen -q -Y sign -n file -f demo_ed25519',
      );
      await user.paste('verify-text', 'hi');
      await user.paste('verify-key', readFileSync(join(folder, 'theirs.pub'), 'utf8'));
      await user.paste('verify-signature', signature);
      await user.status('verdict', 'good');

      await user.paste('key-text', readFileSync(join(folder, 'theirs.pub'), 'utf8'));
      await user.press('import');
      await user.status('key-status', 'good');
      expect(await user.text('key-kind')).toContain(comment);
      expect(await page.$$('main img, main b')).toEqual([]);
    });

    test('explains input that it cannot use', async () => {
      await user.unfold('import-details');
      await user.paste('key-text', '<b>no key</b>');
      await user.press('import');
      await user.status('key-status', 'bad');
      const { privateKey } = generateKeyPairSync('x25519', {
        privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
        publicKeyEncoding: { type: 'spki', format: 'pem' },
      });
      await user.paste('key-text', privateKey);
      await user.press('import');
      await user.status('key-status', 'good');
      expect(await user.text('key-kind')).toContain('X25519 key pair');
      await user.press('sign');
      expect(await user.status('sign-status', 'bad')).toContain('takes an Ed25519 key pair');
    });

    test('agrees on a secret and races, at the width of a phone', async () => {
      await page.setViewport({ width: 360, height: 740 });
      for (const id of ['import-details', 'export-details']) await user.unfold(id);
      for (const id of ['sign', 'agree', 'race']) await user.press(id);
      await user.status('agree-status', 'good');
      expect(await user.text('alice-shared')).toMatch(/^[0-9a-f]{64}$/);
      expect(await user.text('bob-shared')).toBe(await user.text('alice-shared'));
      await user.status('race-status', 'good');
      const rates = await page.$$eval('.rate', (cells) => cells.map((cell) => cell.textContent));
      expect(rates).toEqual(Array(9).fill(expect.stringMatching(/^[\d,.]+$/)));
      const overflow = await page.$eval('html', (root) => root.scrollWidth - root.clientWidth);
      expect(overflow).toBe(0);
    });

    test('Tab reaches every control in order', async () => {
      const expected = [
        ...['import-details', 'export-details', 'sign-text', 'sign-file', 'sign'],
        ...[
          'verify-text',
          'verify-file',
          'verify-signature',
          'verify-key',
          'tamper',
          'agree',
          'race',
        ],
      ];
      const before = await user.text('fingerprint');
      await user.press('generate');
      expect(await user.text('fingerprint')).not.toBe(before);
      for (const id of expected) {
        await page.keyboard.press('Tab');
        expect(await page.evaluate(() => document.activeElement.closest('[id]').id)).toBe(id);
      }
    });
  });

  test("without 'wasm-unsafe-eval', the library says what to add", async () => {
    const stricter = await serveSite(site, POLICY.replace(" 'wasm-unsafe-eval'", ''));
    onTestFinished(() => stricter.close());
    await page.goto(addressOf(stricter));
    expect(await user.status('fatal', 'bad')).toContain("add 'wasm-unsafe-eval' to its script-src");
  });
});
