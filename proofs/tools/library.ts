/**
 * Cuts HOL Light down to the declarations that our files reach by name. The kernel checks all
 * that is kept, so a wrong cut can make a proof fail but cannot make one pass.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeUnit, type Unit } from './compiler.ts';
import { namesBound, namesUsed, type Phrase } from './phrases.ts';
import { HOL_LIGHT, readSource, type Source, withNeeds, withProgress } from './sources.ts';

export interface Library {
  files: string[];
  /** The names whose declarations were cut. */
  omitted: string[];
  units: Unit[];
}

/** The first three are part of the runner. The others serve the toplevel, or nothing here. */
const NOT_LOADED = ['system.ml', 'lib.ml', 'fusion.ml', 'help.ml', 'database.ml', 'thecops.ml'];

/** A declaration with one of these tokens may define a constant or change HOL Light's state. */
const EFFECT = /^(:=$|new_|define|parse_as_|overload_|override_|prioritize_|extend_|add_)/;

/**
 * Directives, worked examples, and the one command that would pull in the Montgomery group law,
 * which takes minutes and which no proof of ours uses.
 */
const UNWANTED = /^\s*(#|(map \()?time PR|add_ecgroup .* CURVE25519_GROUP)/;

/** ocamlopt cannot lay out the stack frame of a much longer module. */
const PHRASES_PER_UNIT = 400;

function coreFiles(): Source[] {
  const loader = readFileSync(join(HOL_LIGHT, 'hol.ml'), 'latin1');
  const names = [...loader.matchAll(/^loads "(.*?)"/gm)].map((match) => match[1]);
  return names.filter((name) => !NOT_LOADED.includes(name)).map(readSource);
}

/** Library/ goes before EC/, and no file's place depends on which of ours asked for it. */
function filesNamedBy(ours: Source[]): Source[] {
  const names = new Set(ours.flatMap((source) => source.needs));
  return [...names]
    .filter((name) => !name.startsWith('proofs/'))
    .sort()
    .reverse()
    .map(readSource)
    .filter((source) => !source.isOurs);
}

const namesIn = (sources: Source[]): string[] =>
  sources.flatMap((source) => source.phrases.flatMap(namesUsed));

/** A name keeps every earlier declaration of it, so that shadowing needs no analysis. */
function reachable(files: Source[], roots: string[], whole: Source[]): Set<Phrase> {
  const wanted = new Set(roots);
  const kept = new Set<Phrase>();
  for (const file of files.toReversed()) {
    for (const phrase of file.phrases.toReversed()) {
      if (UNWANTED.test(phrase.text)) continue;
      const names = namesBound(phrase);
      const hasEffect = names.length === 0 || phrase.tokens.some((token) => EFFECT.test(token));
      if (hasEffect || whole.includes(file) || names.some((name) => wanted.has(name))) {
        kept.add(phrase);
        for (const name of namesUsed(phrase)) wanted.add(name);
      }
    }
  }
  return kept;
}

/**
 * The library for these files of ours. A `generous` one leaves whole the core and the files of
 * Library/ that they name, so that it outlasts most edits.
 */
export function libraryFor(ours: Source[], generous: boolean = false): Library {
  const [core, named] = [coreFiles(), filesNamedBy(ours)];
  const files = [...core, ...withNeeds(named)];
  const general = [...core, ...named.filter((file) => file.name.startsWith('Library/'))];
  const kept = reachable(files, namesIn(ours), generous ? general : []);
  const units: Unit[] = [];
  for (const { name, phrases } of files) {
    const remaining = phrases.filter((phrase) => kept.has(phrase));
    while (remaining.length > 0) {
      units.push(makeUnit(name, withProgress(name, remaining.splice(0, PHRASES_PER_UNIT)), units));
    }
  }
  const cut = files.flatMap((file) => file.phrases.filter((phrase) => !kept.has(phrase)));
  return { files: files.map((file) => file.name), omitted: cut.flatMap(namesBound), units };
}

/** Whether a library cut for other files has all that these use. */
export function covers(library: Library, ours: Source[]): boolean {
  const omitted = new Set(library.omitted);
  return (
    filesNamedBy(ours).every((file) => library.files.includes(file.name)) &&
    !namesIn(ours).some((name) => omitted.has(name))
  );
}

/** The units of our files among these and their needs. Each sees only the files that it needs. */
export function unitsOf(files: Source[], library: Library): Unit[] {
  const units = new Map<Source, Unit>();
  for (const source of withNeeds(files).filter((file) => file.isOurs)) {
    const needed = withNeeds([source]).flatMap((file) => units.get(file) ?? []);
    const code = withProgress(source.name, source.phrases);
    units.set(source, makeUnit(source.name, code, [...library.units, ...needed]));
  }
  return [...units.values()];
}
