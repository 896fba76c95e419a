import { byId } from './dom.ts';

export interface StatusLine {
  show(state: 'idle' | 'busy' | 'good' | 'bad', text?: string): void;
  fail(error: unknown): void;
}

export function statusLine(id: string): StatusLine {
  const line = byId(id);
  const show: StatusLine['show'] = (state, text = '') => {
    line.dataset.state = state;
    line.textContent = text;
  };
  return {
    show,
    fail: (error) => show('bad', error instanceof Error ? error.message : `${error}`),
  };
}
