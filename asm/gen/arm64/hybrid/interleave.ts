/** Merges two runs of instructions that share nothing, so that a core works on both at once. */
import type { Listing } from '../../listing.ts';
import { range } from '../../places.ts';

const isComment = (line: string): boolean => line.trimStart().startsWith('//');

/** Keeps the order of each, and spreads both evenly. A comment stays before its instruction. */
export function interleaved(first: string[], second: string[]): string[] {
  const positioned = [first, second].flatMap((lines) => {
    const count = lines.filter((line) => !isComment(line)).length;
    let before = 0;
    return lines.map((line) => ({ line, at: (isComment(line) ? before : before++) / count }));
  });
  return positioned.toSorted((a, b) => a.at - b.at).map(({ line }) => line);
}

const SIZES: Record<string, number> = { w: 4, x: 8, q: 16 };

/** The offsets from the stack pointer of the bytes that the lines load, or that they store. */
function bytesMoved(lines: string[], direction: 'ld' | 'st'): number[] {
  return lines
    .filter((line) => line.trimStart().startsWith(direction))
    .flatMap((line) => {
      const access = /^ +\w\w([pr]) ([wxq]).*\[sp(?:, (\d+))?\]$/.exec(line);
      if (!access) throw new Error(`${line.trim()} is not a plain access to the frame`);
      const [, form, kind, offset = '0'] = access;
      return range(SIZES[kind] * (form === 'p' ? 2 : 1)).map((byte) => Number(offset) + byte);
    });
}

function requireApart(neon: string[], scalar: string[]): void {
  const stray =
    neon.find((line) => /\b[wx]\d+\b/.test(line)) ?? scalar.find((line) => /\b[qv]\d/.test(line));
  if (stray) throw new Error(`${stray.trim()} uses a register of the other stream`);
  for (const [writer, other] of [
    [neon, scalar],
    [scalar, neon],
  ]) {
    const touched = new Set([...bytesMoved(other, 'ld'), ...bytesMoved(other, 'st')]);
    const shared = bytesMoved(writer, 'st').find((byte) => touched.has(byte));
    if (shared !== undefined) throw new Error(`The streams share byte ${shared} of the frame`);
  }
}

/**
 * Writes both streams, interleaved, and returns what each gives. Neither may touch the other's
 * registers or anything that the other stores, so the result is that of running them in turn.
 */
export function sideBySide<Neon, Scalar>(
  listing: Listing,
  writeNeon: () => Neon,
  writeScalar: () => Scalar,
): [Neon, Scalar] {
  const results: unknown[] = [];
  const [neon, scalar] = [writeNeon, writeScalar].map((write) =>
    listing.capture(() => results.push(write())),
  );
  const instructions = (lines: string[]): string[] => lines.filter((line) => !isComment(line));
  requireApart(instructions(neon), instructions(scalar));
  const labelled = (stream: string, lines: string[]): string[] =>
    lines.map((line) => line.replace('// ', `// ${stream}: `));
  listing.comment('Sync point: from here the two streams touch disjoint registers and memory');
  listing.lines.push(...interleaved(labelled('NEON', neon), labelled('scalar', scalar)));
  listing.comment('Sync point: both streams have ended');
  return results as [Neon, Scalar];
}
