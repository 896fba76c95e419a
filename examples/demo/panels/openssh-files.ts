// The files and the command with which OpenSSH checks a signature.
import { byId } from '../widgets/dom.ts';
import { download } from '../widgets/download.ts';
import { NAMESPACE, type SignedMessage } from './signed-message.ts';

const PRINCIPAL = 'demo';

/** The command gets pasted into a shell, and a file can have any name. */
const quoted = (name: string): string =>
  /^[\w.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;

export function offerOpenSshFiles({ message, signature, publicKey }: SignedMessage): void {
  const isText = typeof message === 'string';
  const name = isText ? 'message.txt' : message.name;
  byId('ssh-command').textContent =
    `ssh-keygen -Y verify -f allowed_signers -I ${PRINCIPAL} \\\n` +
    `  -n ${NAMESPACE} -s ${quoted(`${name}.sig`)} < ${quoted(name)}`;
  byId('save-signature').onclick = () => download(`${name}.sig`, signature);
  byId('save-signers').onclick = () => download('allowed_signers', `${PRINCIPAL} ${publicKey}\n`);
  byId('save-message').onclick = () => download(name, message);
  byId('save-message').hidden = !isText;
}
