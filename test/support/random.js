import { toInteger } from './bytes.js';

/** A repeatable source of test inputs: a counter through an integer mixer. Not for keys. */
export function seededRandom(label) {
  let counter = 0;
  for (const character of label) counter = mix(counter + character.charCodeAt(0));
  const stream = mix(~counter);

  const word = () => mix(mix(++counter) ^ stream);
  const below = (limit) => word() % limit;
  const bytes = (length) => {
    const words = new Uint32Array(Math.ceil(length / 4));
    for (let i = 0; i < words.length; i++) words[i] = word();
    return new Uint8Array(words.buffer).slice(0, length);
  };
  return {
    below,
    bytes,
    pick: (items) => items[below(items.length)],
    integerBelow: (limit) => toInteger(bytes((limit.toString(16).length >> 1) + 9)) % limit,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: word() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}

function mix(input) {
  let value = Math.imul(input ^ (input >>> 16), 0x9e3779b1);
  value = Math.imul(value ^ (value >>> 15), 0x6a09e667);
  value = Math.imul(value ^ (value >>> 13), 0xbb67ae85);
  return (value ^ (value >>> 16)) >>> 0;
}
