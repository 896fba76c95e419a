/** The integers from 0 up to, but not including, `length`. */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** Consecutive slices of `size` items; the last may be shorter. */
export function slices(items, size) {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

/** Every [a, b] with a from the first list and b from the second. */
export function pairs(firsts, seconds = firsts) {
  return firsts.flatMap((first) => seconds.map((second) => [first, second]));
}
