import { utf8 } from '../keys/support/encodings.js';
import { concat, flipBit } from '../support/bytes.js';

const EDGE_BYTES = [0, 1, 2, 0x1f, 0x20, 0x21, 0x30, 0x7f, 0x80, 0x81, 0x84, 0xa0, 0xa1, 0xff];
const SYNTAX = [
  ...'\n\r\t "\'\\,=:*?!|@#{}[]-',
  '\\n',
  '\\"',
  '-----',
  'AAAA',
  '\ufeff',
  '__proto__',
];

function spliced(bytes, at, removed, inserted = []) {
  return concat(bytes.subarray(0, at), inserted, bytes.subarray(at + removed));
}

/** One to four edits. `donor` is another valid input, from which pieces are borrowed. */
export function mutate(original, donor, random) {
  const piece = (source) =>
    source.subarray(random.below(source.length + 1)).subarray(0, random.below(80));
  const edits = [
    (bytes, at) => flipBit(bytes, 8 * at + random.below(8)),
    (bytes, at) => spliced(bytes, at, 1, [random.pick(EDGE_BYTES)]),
    (bytes, at) => spliced(bytes, at, 1, [bytes[at] + random.pick([-1, 1])]),
    (bytes, at) => spliced(bytes, at, random.below(2), utf8(random.pick(SYNTAX))),
    (bytes, at) => spliced(bytes, at, 1 + random.below(16)),
    (bytes, at) => spliced(bytes, at, 0, piece(bytes)),
    (bytes, at) => spliced(bytes, at, random.below(40), piece(donor)),
    (bytes, at) => bytes.subarray(0, at),
  ];
  let bytes = original;
  for (let count = random.pick([1, 1, 1, 2, 2, 4]); count > 0; count--) {
    bytes = random.pick(edits)(bytes, random.below(Math.max(1, bytes.length)));
  }
  return bytes;
}
