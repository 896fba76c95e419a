// What taint tracking needs to know of WebAssembly's instructions, SIMD128 included.

const TYPED = /^([if](?:32|64)|v128|[if]\d+x\d+)\.(\w+)$/;
const TYPE_BYTES = { i32: 4, f32: 4, i64: 8, f64: 8, v128: 16 };

// By the first word of the operation. The first match counts.
const OPERAND_COUNTS = [
  [0, /^const$/],
  [1, /^(eqz|clz|ctz|popcnt|abs|neg|not|splat|bitmask|sqrt|ceil|floor|trunc|nearest)(_|$)/],
  [1, /^(wrap|extend\d*|extadd|extract|convert|demote|promote|reinterpret|any|all)_/],
  [2, /^(add|sub|mul|div|rem|and|andnot|or|xor|shl|shr|rotl|rotr|eq|ne|[lg][te])(_|$)/],
  [2, /^(p?min|p?max|avgr|copysign|extmul|dot|q15mulr|narrow|replace|shuffle|swizzle)(_|$)/],
  [3, /^bitselect$/],
];

/** For an instruction that computes one result from its operands alone. */
export function operandCountOf(name) {
  if (name === 'select') return 3;
  const operation = TYPED.exec(name)?.[2] ?? '';
  return OPERAND_COUNTS.find(([, pattern]) => pattern.test(operation))?.[0];
}

/** For a load or a store. `operandType` is that of the value that follows the address, if any. */
export function accessOf(name) {
  const match = /^(\w+)\.(load|store)(\d+)?(?:x(\d+))?(_\w+)?$/.exec(name);
  if (!match) return undefined;
  const [, type, direction, bits, lanes = 1, suffix] = match;
  const isStore = direction === 'store';
  return {
    isStore,
    bytes: bits ? (bits / 8) * lanes : TYPE_BYTES[type],
    operandType: isStore || suffix === '_lane' ? type : undefined,
  };
}

/** Why an instruction's time may depend on its operands, if it may. */
export function variableLatencyOf(name) {
  if (/\.(div|rem)/.test(name)) return 'division';
  if (/f(32|64)/.test(name)) return 'floating point';
  return undefined;
}
