import { byId } from './dom.ts';
import { acceptDrops, putFile } from './drop.ts';

export type Message = string | File;

export interface MessageInput {
  get(): Message;
  set(message: Message): void;
}

/** A text box, and a file that takes its place when one is chosen or dropped. */
export function messageInput(panel: 'sign' | 'verify', onEdit: () => void): MessageInput {
  const text = byId<HTMLTextAreaElement>(`${panel}-text`);
  const picker = byId<HTMLInputElement>(`${panel}-file`);
  const remove = byId(`${panel}-remove`);

  function showChoice(): void {
    const hasFile = Boolean(picker.files?.length);
    byId(`${panel}-text-label`).hidden = hasFile;
    remove.hidden = !hasFile;
  }

  acceptDrops(byId(`${panel}-panel`), picker);
  text.addEventListener('input', onEdit);
  picker.addEventListener('change', () => {
    showChoice();
    onEdit();
  });
  remove.addEventListener('click', () => {
    picker.value = '';
    showChoice();
    text.focus();
    onEdit();
  });
  // A browser may have restored the form.
  showChoice();

  return {
    get: () => picker.files?.[0] ?? text.value,
    set(message) {
      if (typeof message === 'string') {
        picker.value = '';
        text.value = message;
      } else {
        putFile(picker, message);
      }
      showChoice();
    },
  };
}
