import { exportKey, type Key } from 'fast25519/keys';
import { byId, onPress } from '../widgets/dom.ts';
import { messageInput } from '../widgets/message-input.ts';
import { statusLine } from '../widgets/status.ts';
import { jobRunner } from '../workers/jobs.ts';
import type { SignJob } from '../workers/signatures.ts';
import { offerOpenSshFiles } from './openssh-files.ts';
import { NAMESPACE, type SignedMessage } from './signed-message.ts';

export function startSignPanel(
  currentKey: () => Key,
  onSigned: (signed: SignedMessage) => void,
): void {
  const status = statusLine('sign-status');
  const worker = new Worker(new URL('../workers/signatures.ts', import.meta.url), {
    type: 'module',
  });
  const signer = jobRunner<SignJob, string>(worker, byId('sign-progress'));
  const input = messageInput('sign', reset);

  function reset(): void {
    signer.cancel();
    status.show('idle');
    byId('signed').hidden = true;
  }

  async function sign(): Promise<void> {
    const key = currentKey();
    if (key.type !== 'ed25519' || !key.secretKey) {
      throw new Error('Signing takes an Ed25519 key pair. Generate or import one.');
    }
    const message = input.get();
    const blob = new Blob([message]);
    const signature = await signer.run({ message: blob, key, namespace: NAMESPACE });
    if (signature === undefined) return;
    const signed = { message, signature, publicKey: exportKey(key, 'openssh-public') };
    offerOpenSshFiles(signed);
    byId('signed').hidden = false;
    status.show(
      'good',
      `Signed ${blob.size.toLocaleString('en')} bytes. Now try a change under Verify.`,
    );
    onSigned(signed);
  }

  onPress('sign', async () => {
    reset();
    status.show('busy', 'Signing…');
    byId('sign-cancel').hidden = typeof input.get() === 'string';
    await sign().catch(status.fail);
    if (document.activeElement === byId('sign-cancel')) byId('sign').focus();
    byId('sign-cancel').hidden = true;
  });
  onPress('sign-cancel', reset);
}
