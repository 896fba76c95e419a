/** Compares the table of routines by back end in docs/proofs.md with the theorems. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BACK_ENDS, type Theorems } from './backends.ts';
import { ROOT } from './sources.ts';

const PAGE = 'docs/proofs.md';
const [PROVED, BORROWED, ABSENT] = ['proved', "adx's", '–'];
const [BORROWER, LENDER] = ['x86_64-avx2', 'x86_64-adx'];

/** The cells, by routine and then by back end. */
export type Table = Map<string, Record<string, string>>;

const cellsOf = (line: string): string[] =>
  line
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim().replace(/^`(.*)`$/, '$1'));

export function readTable(): Table {
  const tables = (readFileSync(join(ROOT, PAGE), 'utf8').match(/(^\|.*\n?)+/gm) ?? [])
    .map((text) => text.trim().split('\n').map(cellsOf))
    .filter(([header]) => header.some((cell) => BACK_ENDS.includes(cell)));
  if (tables.length !== 1) throw new Error(`${PAGE} must have one table of routines by back end.`);
  const [[, ...columns], , ...rows] = tables[0];
  if (columns.toSorted().join() !== BACK_ENDS.toSorted().join()) {
    throw new Error(`${PAGE}: the table's columns must be ${BACK_ENDS.join(', ')}.`);
  }
  const table: Table = new Map();
  for (const [routine, ...cells] of rows) {
    if (table.has(routine)) throw new Error(`${PAGE}: ${routine} has two rows.`);
    table.set(routine, Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
  }
  return table;
}

function disagreements(table: Table, theorems: Theorems): string[] {
  return [...theorems].flatMap(([backEnd, proved]) =>
    [...new Set([...table.keys(), ...proved])].flatMap((routine) => {
      const row = table.get(routine);
      const without = backEnd === BORROWER && row?.[LENDER] === PROVED ? BORROWED : ABSENT;
      const [cell, due] = [row?.[backEnd], proved.includes(routine) ? PROVED : without];
      if (cell === due) return [];
      return `${PAGE}: ${routine} on ${backEnd} is "${cell ?? 'missing'}", and should be "${due}"`;
    }),
  );
}

/** The table with each wrong cell in this back end's column, and without each proved row. */
function* plantedFaults(table: Table, backEnd: string): Generator<Table> {
  for (const [routine, row] of table) {
    for (const cell of [PROVED, BORROWED, ABSENT].filter((other) => other !== row[backEnd])) {
      yield new Map(table).set(routine, { ...row, [backEnd]: cell });
    }
    if (row[backEnd] === PROVED) yield new Map([...table].filter(([name]) => name !== routine));
  }
}

/** One message for each wrong cell in the columns of the back ends that ran. */
export function checkTable(table: Table, theorems: Theorems): string[] {
  const wrong = disagreements(table, theorems);
  if (wrong.length > 0) return wrong;
  const faults = [...theorems.keys()].flatMap((backEnd) => [...plantedFaults(table, backEnd)]);
  const isMissed = faults.some((planted) => disagreements(planted, theorems).length === 0);
  return isMissed ? [`The check of ${PAGE} missed a planted wrong cell`] : [];
}
