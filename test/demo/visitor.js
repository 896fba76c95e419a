import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { PATIENCE } from './browsers.js';

/** What a person does on the page. Elements are named by their ids. */
export function visitor(page, downloads) {
  const on = (id, action, ...args) => page.$eval(`#${id}`, action, ...args);
  const eventually = (check) => vi.waitFor(check, { timeout: PATIENCE, interval: 25 });

  async function press(id) {
    await page.focus(`#${id}`);
    await page.keyboard.press('Enter');
  }

  return {
    press,
    text: (id) => on(id, (element) => element.textContent),
    value: (id) => on(id, (element) => element.value),
    unfold: (id) => press(`${id} summary`),

    paste: (id, text) =>
      on(
        id,
        (field, value) => {
          field.value = value;
          field.dispatchEvent(new Event('input'));
        },
        text,
      ),

    choose: async (id, path) => (await page.$(`#${id}`)).uploadFile(path),

    drop: (id, name, bytes) =>
      on(
        id,
        (zone, fileName, contents) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(contents)], fileName));
          zone.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
        },
        name,
        [...bytes],
      ),

    /** Waits until a status line is in `state`, and gives its text. */
    status: (id, state) =>
      eventually(async () => {
        const [actual, text] = await on(id, (line) => [line.dataset.state, line.textContent]);
        if (actual !== state) throw new Error(`#${id} is ${actual}, not ${state}: ${text}`);
        return text;
      }),

    /** Presses a button, and gives the contents of the file that it downloads. */
    async save(id, name) {
      const path = join(downloads, name);
      await press(id);
      return eventually(() => {
        const files = readdirSync(downloads);
        const isWriting = files.some((file) => /\.(part|crdownload)$/.test(file));
        const contents = !isWriting && existsSync(path) ? readFileSync(path, 'utf8') : '';
        if (!contents) throw new Error(`${name} is not among the downloads: ${files}`);
        return contents;
      });
    },
  };
}
