// What the manual points to exists: files, headings and npm scripts.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../scripts/native-sources.js';
import { PAGES, readPage, withoutCodeBlocks } from './pages.js';

const LINK = /\]\(([^\s)]+)|\b(?:src|href)="([^"]+)"/g;
const { scripts } = JSON.parse(readPage('package.json'));

/** As GitHub derives them from headings. */
function anchorsOf(page) {
  return [...withoutCodeBlocks(readPage(page)).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  if (!existsSync(join(packageRoot, target))) return false;
  return anchor === undefined || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

function brokenReferences(page, text) {
  const links = [...withoutCodeBlocks(text).matchAll(LINK)]
    .map(([, markdown, html]) => markdown ?? html)
    .filter((link) => !/^\w+:/.test(link));
  const named = [...text.matchAll(/\bnpm\s+run\s+(?:-\S+\s+)*([\w:-]*\w)/g)].map(
    ([, name]) => name,
  );
  return [
    ...links.filter((link) => !resolves(page, link)),
    ...named.filter((name) => !Object.hasOwn(scripts, name)),
  ];
}

test('a planted fault is caught', () => {
  const text = '[a](api.md#errors), [b](api.md#absent), [c](absent.md), `npm run test:absent`';
  expect(brokenReferences('docs/api.md', text)).toEqual([
    'api.md#absent',
    'absent.md',
    'test:absent',
  ]);
});

test.each(PAGES)('the links and scripts of %s exist', (page) => {
  expect(brokenReferences(page, readPage(page))).toEqual([]);
});
