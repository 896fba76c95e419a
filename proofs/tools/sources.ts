/** Proof files, ours and HOL Light's, and what each needs. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { namesBound, type Phrase, phrasesOf } from './phrases.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
export const CACHE = join(ROOT, '.cache/proofs');
export const HOL_LIGHT = process.env.HOLLIGHT_DIR ?? '/usr/share/hol-light';

export interface Source {
  /** As `needs` spells it: from the root of the project or of HOL Light. */
  name: string;
  isOurs: boolean;
  phrases: Phrase[];
  needs: string[];
}

export function parseSource(name: string, text: string, isOurs: boolean = true): Source {
  const phrases = phrasesOf(text);
  const needs = phrases.flatMap((phrase) => /^\s*needs\s*"(.*)"/.exec(phrase.text)?.[1] ?? []);
  return { name, isOurs, phrases, needs };
}

const sources = new Map<string, Source>();

export function readSource(name: string): Source {
  let source = sources.get(name);
  if (!source) {
    const isOurs = existsSync(resolve(ROOT, name));
    const path = resolve(isOurs ? ROOT : HOL_LIGHT, name);
    if (!existsSync(path)) throw new Error(`${name} is neither in the project nor in ${HOL_LIGHT}`);
    source = parseSource(name, readFileSync(path, 'latin1'), isOurs);
    sources.set(name, source);
  }
  return source;
}

/** The files and all that they need, each after what it needs. */
export function withNeeds(files: Source[]): Source[] {
  const ordered = new Set<Source>();
  function visit(source: Source, neededBy: Source[]): void {
    if (neededBy.includes(source)) throw new Error(`${source.name} needs itself`);
    if (ordered.has(source)) return;
    for (const name of source.needs) visit(readSource(name), [...neededBy, source]);
    ordered.add(source);
  }
  for (const file of files) visit(file, []);
  return [...ordered];
}

/** Every proof file under a folder of the project. */
export function sourcesUnder(folder: string): Source[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path}`)
    .filter((name) => name.endsWith('.ml') && !name.startsWith('proofs/tools/'))
    .sort()
    .map(readSource);
}

/** The phrases as code that says which of them is running, on the same lines as before. */
export function withProgress(file: string, phrases: Phrase[]): string {
  const announced = phrases.map((phrase) => {
    const label = [`${file}:${phrase.line}`, ...namesBound(phrase).slice(0, 1)].join(' ');
    return `Progress.enter ${JSON.stringify(label)};;${phrase.text}`;
  });
  return announced.join(' ');
}
