import { exportKeyAsync, type Key, type KeyFormat } from 'fast25519/keys';
import { byId, onPress } from '../widgets/dom.ts';
import { download } from '../widgets/download.ts';
import type { StatusLine } from '../widgets/status.ts';

interface Choice {
  format: KeyFormat;
  label: string;
  file: string;
  isSecret?: true;
  canEncrypt?: true;
}

const ENCRYPTABLE = { isSecret: true, canEncrypt: true } as const;

const CHOICES: Choice[] = [
  { format: 'openssh-public', label: 'Public key: OpenSSH', file: 'demo_ed25519.pub' },
  { format: 'spki-pem', label: 'Public key: PEM', file: 'public.pem' },
  { format: 'spki-der', label: 'Public key: DER', file: 'public.der' },
  { format: 'jwk-public', label: 'Public key: JWK', file: 'public.jwk' },
  { format: 'openssh', label: 'Secret key: OpenSSH', file: 'demo_ed25519', ...ENCRYPTABLE },
  { format: 'pkcs8-pem', label: 'Secret key: PEM', file: 'secret.pem', ...ENCRYPTABLE },
  { format: 'pkcs8-der', label: 'Secret key: DER', file: 'secret.der', ...ENCRYPTABLE },
  {
    format: 'jwk-private',
    label: 'Secret key: JWK, never encrypted',
    file: 'secret.jwk',
    isSecret: true,
  },
];

function suits(key: Key, { format, isSecret }: Choice): boolean {
  if (isSecret && !key.secretKey) return false;
  return key.type === 'ed25519' || !format.startsWith('openssh');
}

/** Returns what to call when the key has changed. */
export function startKeyExport(currentKey: () => Key, status: StatusLine): () => void {
  const select = byId<HTMLSelectElement>('export-format');
  const passphrase = byId<HTMLInputElement>('export-passphrase');
  let offered: Choice[] = [];

  function allowPassphrase(): void {
    passphrase.disabled = !offered[select.selectedIndex].canEncrypt;
    if (passphrase.disabled) passphrase.value = '';
  }

  select.addEventListener('change', allowPassphrase);
  onPress('export', async () => {
    const { format, file } = offered[select.selectedIndex];
    const options = passphrase.value ? { passphrase: passphrase.value } : {};
    status.show('busy', 'Writing the key…');
    try {
      const written = await exportKeyAsync(currentKey(), format, options);
      const isJwk = typeof written === 'object' && 'kty' in written;
      download(file, isJwk ? JSON.stringify(written) : (written as BlobPart));
      status.show('good', `Downloaded ${file}${options.passphrase ? ', encrypted' : ''}.`);
    } catch (error) {
      status.fail(error);
    }
  });

  return () => {
    offered = CHOICES.filter((choice) => suits(currentKey(), choice));
    select.replaceChildren(...offered.map(({ label, format }) => new Option(label, format)));
    allowPassphrase();
  };
}
