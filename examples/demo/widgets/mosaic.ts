import { element } from './dom.ts';

/** One coloured tile for each byte, so that equal values can be seen at a glance. */
export function drawMosaic(target: HTMLElement, bytes: Iterable<number>): void {
  const tiles = Array.from(bytes, (byte) => {
    const tile = element('span', '');
    tile.style.setProperty('--hue', `${(360 * byte) / 256}`);
    return tile;
  });
  target.replaceChildren(...tiles);
}
