import type { CodedError } from 'fast25519';
import { importKeyAsync, type Key } from 'fast25519/keys';
import { byId, onPress } from '../widgets/dom.ts';
import { acceptDrops } from '../widgets/drop.ts';
import type { StatusLine } from '../widgets/status.ts';

/** More than the library takes, so that it refuses a huge file which was never read whole. */
const MOST_BYTES_READ = 2 * 1024 * 1024;

const PASSPHRASE_PROMPTS: Record<string, string> = {
  ERR_PASSPHRASE_REQUIRED: 'This key is encrypted. Type its passphrase.',
  ERR_WRONG_PASSPHRASE: 'That passphrase is wrong. Try again.',
};

export function startKeyImport(onKey: (key: Key) => void, status: StatusLine): void {
  const text = byId<HTMLTextAreaElement>('key-text');
  const picker = byId<HTMLInputElement>('key-file');
  const passphrase = byId<HTMLInputElement>('import-passphrase');

  async function readInput(): Promise<string | Uint8Array> {
    const file = picker.files?.[0];
    if (file) return new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
    if (text.value.trim()) return text.value;
    throw new Error('Paste a key, or choose a key file.');
  }

  onPress('import', async () => {
    status.show('busy', 'Reading the key…');
    try {
      onKey(await importKeyAsync(await readInput(), { passphrase: passphrase.value || undefined }));
      byId<HTMLFormElement>('import-form').reset();
      status.show('good', 'Key imported.');
    } catch (error) {
      const prompt = PASSPHRASE_PROMPTS[(error as CodedError).code];
      status.fail(prompt ?? error);
      byId<HTMLDetailsElement>('import-details').open = true;
      if (prompt) passphrase.focus();
    }
  });

  acceptDrops(byId('key-panel'), picker);
  picker.addEventListener('change', () => {
    if (picker.files?.length) byId('import').click();
  });
  text.addEventListener('input', () => {
    picker.value = '';
  });
}
