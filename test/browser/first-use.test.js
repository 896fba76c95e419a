// The bundle for browsers, untouched by the test runner, in pages and workers of its own.
import { expect, onTestFinished, test } from 'vitest';
import bundle from '../../dist/browser/index.js?raw';
import { fromHex } from '../support/bytes.js';
import { RFC_8032 } from '../support/vectors/rfc8032.js';

const [vector] = RFC_8032.ed25519;
const SIGNED = { signature: String(fromHex(vector.signature)), name: 'wasm', available: ['wasm'] };

const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));

const firstUseUrl = (receiver) =>
  urlOf(`
    import { backend, ed25519 } from '${urlOf(bundle)}';
    try {
      const signature = ed25519.sign(new Uint8Array(0), Uint8Array.of(${fromHex(vector.secretKey)}));
      ${receiver}.postMessage({ signature: String(signature), ...backend() });
    } catch ({ code, message }) {
      ${receiver}.postMessage({ code, message });
    }
  `);

const messageTo = (target) =>
  new Promise((resolve) => target.addEventListener('message', ({ data }) => resolve(data)));

function firstUseUnder(policy) {
  const frame = document.createElement('iframe');
  frame.srcdoc = `
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <script type="module" src="${firstUseUrl('window')}"></script>
  `;
  document.body.append(frame);
  onTestFinished(() => frame.remove());
  return messageTo(frame.contentWindow);
}

test('a page that allows WebAssembly, but no fetch and no eval, signs at once', async () => {
  const report = await firstUseUnder("default-src 'none'; script-src blob: 'wasm-unsafe-eval'");
  expect(report).toMatchObject(SIGNED);
});

test('a page that forbids WebAssembly loads, and is told the way out', async () => {
  expect(await firstUseUnder("default-src 'none'; script-src blob:")).toEqual({
    code: 'ERR_BACKEND_UNAVAILABLE',
    message: expect.stringContaining('wasm-unsafe-eval'),
  });
});

test('a worker signs at once', async () => {
  const worker = new Worker(firstUseUrl('self'), { type: 'module' });
  onTestFinished(() => worker.terminate());
  expect(await messageTo(worker)).toMatchObject(SIGNED);
});
