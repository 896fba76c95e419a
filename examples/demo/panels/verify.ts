import { importKey } from 'fast25519/keys';
import { byId, onPress } from '../widgets/dom.ts';
import { type Message, messageInput } from '../widgets/message-input.ts';
import { statusLine } from '../widgets/status.ts';
import { jobRunner } from '../workers/jobs.ts';
import type { VerifyJob } from '../workers/signatures.ts';
import { NAMESPACE, type SignedMessage } from './signed-message.ts';
import { tamperWith } from './tamper.ts';

/** Verifies again at every edit. Returns a way to fill the panel in. */
export function startVerifyPanel(): (signed: SignedMessage) => void {
  const verdict = statusLine('verdict');
  const signature = byId<HTMLTextAreaElement>('verify-signature');
  const publicKey = byId<HTMLTextAreaElement>('verify-key');
  const worker = new Worker(new URL('../workers/signatures.ts', import.meta.url), {
    type: 'module',
  });
  const verifier = jobRunner<VerifyJob, boolean>(worker, byId('verify-progress'));
  const input = messageInput('verify', () => replaceMessage(input.get()));
  let beforeTampering: Message | undefined;

  async function verify(): Promise<void> {
    verifier.cancel();
    if (!signature.value.trim() || !publicKey.value.trim()) {
      return verdict.show('idle', 'Sign, or paste a signature.');
    }
    verdict.show('busy', 'Checking…');
    try {
      const isValid = await verifier.run({
        message: new Blob([input.get()]),
        signature: signature.value,
        key: importKey(publicKey.value),
        namespace: NAMESPACE,
      });
      if (isValid === true) verdict.show('good', 'Valid signature');
      if (isValid === false) verdict.show('bad', 'Invalid signature');
    } catch (error) {
      verdict.fail(error);
    }
  }

  function replaceMessage(message: Message, original?: Message): void {
    if (message !== input.get()) input.set(message);
    beforeTampering = original;
    byId('tamper').textContent =
      original === undefined ? 'Change one character' : 'Undo the change';
    verify();
  }

  for (const field of [signature, publicKey]) field.addEventListener('input', verify);
  onPress('tamper', () => {
    if (beforeTampering !== undefined) return replaceMessage(beforeTampering);
    const original = input.get();
    return tamperWith(original).then((changed) => replaceMessage(changed, original), verdict.fail);
  });
  verify();

  return (signed) => {
    signature.value = signed.signature;
    publicKey.value = signed.publicKey;
    replaceMessage(signed.message);
  };
}
