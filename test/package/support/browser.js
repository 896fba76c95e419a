// Opens a built page in Chromium.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { onTestFinished } from 'vitest';
import { CHROMIUM_ARGUMENTS, findChromium } from '../../support/chromium.ts';

async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const body = await readFile(join(folder, pathname)).catch(() => undefined);
    const type = pathname.endsWith('.html') ? 'text/html' : 'text/javascript';
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** What the main job reports from the page, and from its worker. */
export async function reportsOfPage(folder) {
  const origin = await serve(folder);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: CHROMIUM_ARGUMENTS,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${origin}/index.html`, { timeout: 0 });
  return page.evaluate('globalThis.reports');
}
