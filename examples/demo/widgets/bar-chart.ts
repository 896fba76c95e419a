import { element } from './dom.ts';

export interface Bar {
  label: string;
  /** Absent until it is measured. */
  rate?: number | undefined;
  isOurs: boolean;
}

/** A titled group of bars, scaled to its longest. */
export function barGroup(title: string, bars: Bar[]): HTMLElement {
  const longest = Math.max(1, ...bars.map(({ rate = 0 }) => rate));
  const rows = bars.map(({ label, rate, isOurs }) => {
    const fill = element('div', 'fill');
    fill.style.setProperty('--share', `${(100 * (rate ?? 0)) / longest}%`);
    return element(
      'div',
      isOurs ? 'bar ours' : 'bar',
      element('span', 'name', label),
      element('div', 'track', fill),
      element('span', 'rate', rate?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '–'),
    );
  });
  return element('div', '', element('h3', '', title), ...rows);
}
