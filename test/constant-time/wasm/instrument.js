// Adds taint tracking to a WebAssembly module, in the flat text that wasm2wat writes.
//
// The engine still computes every value. Beside it, each local, global and slot of the operand
// stack gets a flag, and each byte of memory a shadow, that says whether a secret flowed into it.
// A sink is a place where a secret must not arrive, and has a byte that is set if one does.
// Whatever this does not understand is an error.
import { range } from '../../support/lists.js';
import { accessOf, operandCountOf, variableLatencyOf } from './instructions.js';

const PAGE = 65536;
const SINK_PAGES = 4;
const MAX_PARAMETERS = 32;
const VALUE_TYPES = ['i32', 'i64', 'f32', 'f64', 'v128'];

function typesIn(text, keyword) {
  return new RegExp(`\\(${keyword} ([^)]*)\\)`).exec(text)?.[1].split(' ') ?? [];
}

function signatureOf(text) {
  const [parameters, results] = [typesIn(text, 'param'), typesIn(text, 'result')];
  if (results.length > 1 || parameters.length > MAX_PARAMETERS) {
    throw new Error(`Unsupported signature: ${text}`);
  }
  return { parameters, results };
}

class FunctionRewriter {
  #module;
  #index;
  #lines = [];
  #depth = 0;
  #maxDepth = 0;
  /** Open blocks, innermost last. The first is the function's body. */
  #blocks = [];
  /** After a jump, until its block ends: one more than the blocks opened since. */
  #deadLevels = 0;
  #place;

  constructor(module, index) {
    this.#module = module;
    this.#index = index;
  }

  rewrite([head, ...rest]) {
    const { parameters, results } = signatureOf(head.text);
    const declared = rest[0]?.text.startsWith('(local') ? rest.shift().text : '';
    this.#open(`block ${results.map((type) => `(result ${type})`).join('')}`);
    for (const { text, line } of [...rest, { text: 'end' }]) {
      this.#place = `${text} in function ${this.#index}, line ${line} of wasm2wat's text`;
      if (this.#deadLevels === 0 || this.#endsDeadCode(text)) this.#step(text);
    }
    const flags = [
      ...range(parameters.length + typesIn(declared, 'local').length).map((i) => `$local${i}`),
      ...range(this.#maxDepth + 1).map((i) => `$slot${i}`),
    ];
    return [
      head.text,
      declared,
      ...[...flags, '$to', '$from', '$length'].map((name) => `(local ${name} i32)`),
      ...VALUE_TYPES.map((type) => `(local $held_${type} ${type})`),
      ...parameters.map((_, i) => `(local.set $local${i} (global.get $argument${i}))`),
      ...this.#lines,
      '(global.set $result (local.get $slot0)))',
    ].join('\n');
  }

  #endsDeadCode(text) {
    if (/^(block|loop|if)\b/.test(text)) this.#deadLevels++;
    if (this.#deadLevels === 1) return /^(end|else)\b/.test(text);
    if (text === 'end') this.#deadLevels--;
    return false;
  }

  #emit(...lines) {
    this.#lines.push(...lines);
  }

  /** The flags of the top `count` operands, lowest first. */
  #pop(count) {
    this.#depth -= count;
    if (this.#depth < this.#blocks.at(-1).base) throw new Error(`Lost count at ${this.#place}`);
    return range(count).map((i) => `(local.get $slot${this.#depth + i})`);
  }

  /** A result is tainted if any of its sources is. */
  #push(...sources) {
    const union = sources.reduce((all, source) => `(i32.or ${all} ${source})`, '(i32.const 0)');
    this.#emit(`(local.set $slot${this.#depth++} ${union})`);
    this.#maxDepth = Math.max(this.#maxDepth, this.#depth);
  }

  #sink(kind, ...flags) {
    const { sinks, memorySize } = this.#module;
    const address = 2 * memorySize + sinks.push({ kind, place: this.#place }) - 1;
    for (const flag of flags) {
      this.#emit(`(if ${flag} (then (i32.store8 (i32.const ${address}) (i32.const 1))))`);
    }
  }

  #shadowOf(local, offset = 0) {
    return `(i32.add (local.get ${local}) (i32.const ${this.#module.memorySize + offset}))`;
  }

  #open(text) {
    if (/\((param|type) /.test(text)) throw new Error(`Unsupported block: ${this.#place}`);
    const results = signatureOf(text).results.length;
    this.#blocks.push({ base: this.#depth, results, carried: /^loop/.test(text) ? 0 : results });
    this.#emit(text);
  }

  #close(text) {
    const { base, results } = text === 'end' ? this.#blocks.pop() : this.#blocks.at(-1);
    // This also catches a wrong count of operands for any instruction in the block.
    if (this.#deadLevels === 0 && this.#depth !== base + results) {
      throw new Error(`Lost count before ${this.#place}`);
    }
    this.#deadLevels = 0;
    this.#depth = text === 'end' ? base + results : base;
    this.#emit(text);
  }

  /** Moves the flag of the value that a branch carries, if the branch is taken. */
  #carry(label, taken = '(i32.const 1)') {
    const { base, carried } = this.#blocks.at(-1 - label);
    if (carried === 0) return;
    this.#emit(`(if ${taken} (then (local.set $slot${base} (local.get $slot${this.#depth - 1}))))`);
  }

  #jump(text) {
    this.#emit(text);
    this.#deadLevels = 1;
  }

  #call(text, { parameters, results }) {
    const flags = this.#pop(parameters.length);
    this.#emit(...flags.map((flag, i) => `(global.set $argument${i} ${flag})`), text);
    if (results.length > 0) this.#push('(global.get $result)');
  }

  #access(text, { isStore, bytes, operandType }) {
    const [address, ...operand] = this.#pop(operandType ? 2 : 1);
    const shadow = this.#shadowOf('$to', Number(/offset=(\d+)/.exec(text)?.[1] ?? 0));
    const span = `${shadow} (i32.const ${bytes})`;
    this.#sink('address', address);
    if (operandType) this.#emit(`local.set $held_${operandType}`);
    this.#emit('local.tee $to');
    if (operandType) this.#emit(`local.get $held_${operandType}`);
    this.#emit(text);
    if (isStore) this.#emit(`(call $mark ${span} ${operand[0]})`);
    else this.#push(`(call $is_marked ${span})`, ...operand);
  }

  #bulk(text) {
    const [to, source, length] = this.#pop(3);
    const isCopy = text === 'memory.copy';
    this.#sink('address', to, ...(isCopy ? [source] : []));
    this.#sink('length', length);
    this.#emit('local.set $length local.set $from local.set $to');
    this.#emit(`(${text} (local.get $to) (local.get $from) (local.get $length))`);
    const shadowSource = isCopy ? this.#shadowOf('$from') : source;
    this.#emit(`(${text} ${this.#shadowOf('$to')} ${shadowSource} (local.get $length))`);
  }

  #compute(text, name, count) {
    const operands = this.#pop(count);
    if (variableLatencyOf(name)) this.#sink(variableLatencyOf(name), ...operands);
    if (name === 'select') this.#sink('select', operands[2]);
    this.#emit(text);
    this.#push(...operands);
  }

  #step(text) {
    const [name, ...immediates] = text.split(' ');
    const index = Number(immediates[0]);
    const [scope] = name.split('.');
    if (['if', 'br_if', 'br_table', 'call_indirect'].includes(name)) {
      this.#sink('branch', ...this.#pop(1));
    }
    switch (name) {
      case 'block':
      case 'loop':
      case 'if':
        return this.#open(text);
      case 'else':
      case 'end':
        return this.#close(text);
      case 'br':
        this.#carry(index);
        return this.#jump(text);
      case 'br_if':
        this.#emit('local.tee $held_i32');
        this.#carry(index, '(local.get $held_i32)');
        return this.#emit(text);
      case 'br_table':
        if (immediates.some((label) => this.#blocks.at(-1 - label).carried > 0)) break;
        return this.#jump(text);
      case 'return':
        return this.#step(`br ${this.#blocks.length - 1}`);
      case 'unreachable':
        return this.#jump(text);
      case 'call':
        return this.#call(text, this.#module.functions[index]);
      case 'call_indirect':
        return this.#call(text, this.#module.types[/\(type (\d+)\)/.exec(text)[1]]);
      case 'local.get':
      case 'global.get':
        this.#emit(text);
        return this.#push(`(${scope}.get $${scope}${index})`);
      case 'local.set':
      case 'global.set':
        return this.#emit(text, `(${scope}.set $${scope}${index} ${this.#pop(1)})`);
      case 'local.tee':
        this.#step(`local.set ${index}`);
        return this.#step(`local.get ${index}`);
      case 'drop':
        this.#pop(1);
        return this.#emit(text);
      case 'nop':
        return;
      case 'memory.copy':
      case 'memory.fill':
        return this.#bulk(text);
    }
    if (accessOf(name)) return this.#access(text, accessOf(name));
    if (operandCountOf(name) === undefined) throw new Error(`Unsupported: ${this.#place}`);
    return this.#compute(text, name, operandCountOf(name));
  }
}

const SHADOW_ROUTINES = `
  (func $mark (param $at i32) (param $count i32) (param $flag i32)
    (loop
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (i32.store8 (i32.add (local.get $at) (local.get $count)) (local.get $flag))
      (br_if 0 (local.get $count))))
  (func $is_marked (param $at i32) (param $count i32) (result i32) (local $flag i32)
    (loop
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (local.set $flag
        (i32.or (local.get $flag) (i32.load8_u (i32.add (local.get $at) (local.get $count)))))
      (br_if 0 (local.get $count)))
    (local.get $flag))`;

/** The module's fields, each as its lines. wasm2wat indents a field's first line by two. */
function fieldsOf(wat) {
  const fields = [];
  for (const [i, raw] of wat.trimEnd().slice(0, -1).split('\n').entries()) {
    if (raw.startsWith('  (')) fields.push([]);
    const text = raw.startsWith('  (data') ? raw : raw.replace(/\s*(\(;.*?;\)|;;.*)/g, '');
    fields.at(-1)?.push({ text: text.trim(), line: i + 1 });
  }
  return fields;
}

/** In the new module's memory, `memorySize` bytes are followed by their shadow, then the sinks. */
export function instrument(wat) {
  const fields = fieldsOf(wat);
  const all = (kind) =>
    fields.filter(([{ text }]) => text.startsWith(`(${kind} `) || text === `(${kind}`);
  if (all('import').length > 0 || all('memory').length !== 1) {
    throw new Error('The module must have one memory and no imports');
  }
  const [memory] = all('memory');
  const pages = Number(/\d+/.exec(memory[0].text)[0]);
  const functions = all('func');
  for (const lines of functions) lines.at(-1).text = lines.at(-1).text.slice(0, -1);
  const module = {
    memorySize: pages * PAGE,
    sinks: [],
    types: all('type').map(([{ text }]) => signatureOf(text)),
    functions: functions.map(([{ text }]) => signatureOf(text)),
  };
  const flags = [
    '$result',
    ...range(MAX_PARAMETERS).map((i) => `$argument${i}`),
    ...all('global').map((_, i) => `$global${i}`),
  ];
  const rewritten = fields.map((lines) => {
    if (lines === memory) return `(memory ${2 * pages + SINK_PAGES})`;
    if (!functions.includes(lines)) return lines.map(({ text }) => text).join('\n');
    return new FunctionRewriter(module, functions.indexOf(lines)).rewrite(lines);
  });
  const added = flags.map((name) => `(global ${name} (mut i32) (i32.const 0))`);
  return {
    wat: ['(module', ...rewritten, ...added, SHADOW_ROUTINES, ')'].join('\n'),
    memorySize: module.memorySize,
    sinks: module.sinks,
  };
}
