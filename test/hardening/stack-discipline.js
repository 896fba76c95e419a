// Follows the stack pointer through a listing of assembly. The generator's routines move it only
// in a few plain ways, and any other way is a fault here.

const WORD = 8;
const ALIGNMENT = 16;

const RULES = {
  x64: {
    pointer: 'rsp',
    // The call pushed its return address.
    depthAtEntry: WORD,
    isJump: (mnemonic) => mnemonic.startsWith('j'),
    isCall: (mnemonic) => mnemonic === 'call',
    mustBeAligned: (mnemonic) => mnemonic === 'call',
  },
  arm64: {
    pointer: 'sp',
    depthAtEntry: 0,
    isJump: (mnemonic) => /^(b|br|b\..+|[ct]bn?z)$/.test(mnemonic),
    isCall: (mnemonic) => /^blr?$/.test(mnemonic),
    mustBeAligned: () => true,
  },
};

/** Updates `stack`, and answers whether it understood the instruction. */
function move(stack, pointer, { mnemonic, operands }) {
  const writeBack = /\[sp, #(-?\d+)\]!|\[sp\], #(-?\d+)/.exec(operands);
  if (writeBack) stack.depth -= Number(writeBack[1] ?? writeBack[2]);
  if (mnemonic === 'push') stack.depth += WORD;
  if (mnemonic === 'pop') stack.depth -= WORD;
  if (mnemonic === 'mov' && operands.endsWith(`, ${pointer}`)) stack.copied = stack.depth;
  if (!operands.startsWith(`${pointer},`)) return mnemonic !== 'leave';

  const [, digits, shift = 0] = /^r?sp, (?:sp, #)?(-?\d+)(?:, lsl #(\d+))?$/.exec(operands) ?? [];
  const amount = digits * 2 ** shift;
  if (mnemonic === 'sub') stack.depth += amount;
  else if (mnemonic === 'add') stack.depth -= amount;
  // The true depth is then unknown, and only its remainder counts until the copy is put back.
  else if (mnemonic === 'and' && amount % ALIGNMENT === 0) stack.depth = 2 ** 32;
  // That what comes back is the copy, the calls in calling-convention.test.js show.
  else if (mnemonic === 'mov') stack.depth = stack.copied;
  else return false;
  return Number.isInteger(stack.depth);
}

/** Misalignment, returns that do not pair with calls, and indirect jumps, each with its routine. */
export function stackFaults(arch, listing) {
  const { pointer, depthAtEntry, isJump, isCall, mustBeAligned } = RULES[arch];
  const faults = [];
  const depths = new Map();
  const jumps = [];
  let stack = {};
  for (const instruction of listing) {
    const { address, routine, mnemonic, operands } = instruction;
    const fault = (text) => faults.push(`${routine}: ${text}`);
    if (routine !== stack.routine) stack = { routine, depth: depthAtEntry };
    depths.set(address, stack.depth);
    if (mustBeAligned(mnemonic) && stack.depth % ALIGNMENT !== 0) fault('misaligned stack');
    if (mnemonic === 'ret' && stack.depth !== depthAtEntry) fault('unpaired return');
    if (isJump(mnemonic) || isCall(mnemonic)) {
      const target = /0x([0-9a-f]+) </.exec(operands)?.[1];
      const depth = isCall(mnemonic) ? depthAtEntry : stack.depth;
      if (target) jumps.push({ target: Number.parseInt(target, 16), depth, fault });
      else fault('indirect jump');
    }
    if (!move(stack, pointer, instruction)) fault(`cannot follow ${instruction.text}`);
  }
  for (const { target, depth, fault } of jumps) {
    if (depths.get(target) !== depth) fault('jump to another depth of stack');
  }
  return [...new Set(faults)];
}
