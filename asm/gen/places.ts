/** Named operands in memory, and the stack frames that hold them. */

/** The address `base + offset`, where `base` is a register. */
export interface Place {
  name: string;
  base: string;
  offset: number;
}

export const WORD = 8;
/** A field element or a scalar, as four words. */
export const NUMBER = 32;

/** Windows commits stack one page at a time, so a larger frame would need a probe. */
const MAX_FRAME = 4096 - 128;

export function inside(place: Place, bytes: number, name: string = place.name): Place {
  return { name, base: place.base, offset: place.offset + bytes };
}

/** The same memory, under the name of what it holds now. */
export function named(place: Place, name: string): Place {
  return inside(place, 0, name);
}

export function isSame(a: Place, b: Place): boolean {
  return a.base === b.base && a.offset === b.offset;
}

/** Consecutive members of `size` bytes each. */
export function members<Name extends string>(
  start: Place,
  size: number,
  names: readonly Name[],
): Record<Name, Place> {
  const prefix = start.name === '' ? '' : `${start.name}.`;
  const entries = names.map((name, i) => [name, inside(start, size * i, prefix + name)]);
  return Object.fromEntries(entries);
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

export class Frame {
  readonly #stack: string;
  readonly slots: { name: string; offset: number; bytes: number }[] = [];
  size = 0;
  /** That of the most demanding slot. */
  alignment = 16;

  constructor(stack: string) {
    this.#stack = stack;
  }

  reserve(name: string, bytes: number, alignment: number = WORD): Place {
    const offset = Math.ceil(this.size / alignment) * alignment;
    this.size = offset + bytes;
    this.alignment = Math.max(this.alignment, alignment);
    if (this.size > MAX_FRAME) throw new Error(`${name} takes the frame past ${MAX_FRAME} bytes`);
    this.slots.push({ name, offset, bytes });
    return { name, base: this.#stack, offset };
  }

  word(name: string): Place {
    return this.reserve(name, WORD);
  }

  number(name: string): Place {
    return this.reserve(name, NUMBER, 16);
  }

  numbers<Name extends string>(...names: Name[]): Record<Name, Place> {
    return this.each(names, NUMBER, 16);
  }

  /** Slots of one size, side by side. */
  each<Name extends string>(
    names: readonly Name[],
    bytes: number,
    alignment: number = WORD,
  ): Record<Name, Place> {
    const entries = names.map((name) => [name, this.reserve(name, bytes, alignment)]);
    return Object.fromEntries(entries);
  }
}
