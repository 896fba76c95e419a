// The protocol of probe.h.
import { ascii, concat } from '../../support/bytes.js';

const [OPERANDS, LENGTH, IS_KNOWN, RESULT, MEMORY] = [32, 48, 52, 56, 64];
const FILLER = 0xc3;

/** Gives each distinct array a place of its own, aligned, with filler on both sides. */
function encode([routine, ...operands]) {
  const places = new Map();
  let length = 32;
  for (const operand of operands) {
    if (typeof operand === 'number' || places.has(operand)) continue;
    places.set(operand, length);
    length += 32 * Math.ceil((operand.length + 1) / 32);
  }
  const request = new Uint8Array(MEMORY + length).fill(FILLER, MEMORY);
  const view = new DataView(request.buffer);
  request.set(ascii(routine));
  view.setUint32(LENGTH, length, true);
  for (const [i, operand] of operands.entries()) {
    view.setUint32(OPERANDS + 4 * i, places.get(operand) ?? operand, true);
  }
  for (const [bytes, place] of places) request.set(bytes, MEMORY + place);
  return request;
}

function decode([routine, output], request, answer) {
  const view = new DataView(answer.buffer, answer.byteOffset);
  if (view.getUint32(IS_KNOWN, true) !== 1) throw new Error(`The probe has no ${routine}.`);
  const start = MEMORY + view.getUint32(OPERANDS, true);
  const end = start + output.length;
  for (let i = MEMORY; i < request.length; i++) {
    if (answer[i] !== request[i] && (i < start || i >= end)) {
      throw new Error(`${routine} wrote outside its output.`);
    }
  }
  return { result: view.getBigUint64(RESULT, true), output: answer.slice(start, end) };
}

/**
 * Runs calls of the form [routine, ...operands] through `transport`, which maps requests to their
 * answers end to end. An operand is a number or an array of bytes; the same array twice is
 * aliased. The first is the output. Gives each call's `result` and `output`.
 */
export function runCalls(transport, calls) {
  const requests = calls.map(encode);
  const answers = transport(requests);
  let offset = 0;
  return requests.map((request, i) => {
    offset += request.length;
    return decode(calls[i], request, answers.subarray(offset - request.length, offset));
  });
}

export function pipeTransport([command, ...args]) {
  const { execFileSync } = process.getBuiltinModule('node:child_process');
  return (requests) =>
    new Uint8Array(
      execFileSync(command, args, { input: Buffer.concat(requests), maxBuffer: 2 ** 30 }),
    );
}

export function wasmTransport(moduleBytes) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes));
  const call = new Uint8Array(exports.memory.buffer, exports.call_address());
  const answer = (request) => {
    call.set(request);
    exports.run();
    return call.slice(0, request.length);
  };
  return (requests) => concat(...requests.map(answer));
}
