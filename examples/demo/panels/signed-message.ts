import type { Message } from '../widgets/message-input.ts';

/** The one that OpenSSH's manual gives for files. */
export const NAMESPACE = 'file';

export interface SignedMessage {
  message: Message;
  signature: string;
  /** As an OpenSSH line. */
  publicKey: string;
}
