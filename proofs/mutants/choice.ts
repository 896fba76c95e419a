/** Draws mutants. A seed gives the same ones for as long as the assembly stays the same. */
import { Random } from '../fuzz/random.ts';
import { costOf, type Listing, type Routine, readListing, routineNamed } from './listing.ts';
import { assemble, linesOf, type Mutant } from './mutant.ts';
import { LEAKS, MUTATIONS } from './mutations.ts';

/** Its result is checked at run time, so its proof says nothing of its arithmetic. */
export const CHECKED_AT_RUN_TIME = 'divstep_inverse';

/** A routine that executes no more instructions is proved in a few seconds. */
const QUICK_COST = 400;
const NEARBY_LINES = 6;
const ATTEMPTS = 10_000;

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${text} is not a number of mutants.`);
  return Number(text);
}

/** The kinds take turns, from the `first`. Every routine is as likely as any other. */
function draw(
  listing: Listing,
  routines: Routine[],
  { seed, count, first }: { seed: string; count: number; first: number },
): Mutant[] {
  const random = new Random(`${seed} ${listing.backEnd}`);
  const original = assemble(listing, listing.lines);
  if (!original) throw new Error(`asm/${listing.file} does not assemble.`);
  const objects = [original];
  const kinds = Object.entries(MUTATIONS);
  return Array.from({ length: count }, (_, turn) => {
    const [kind, mutate] = kinds[(first + turn) % kinds.length];
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const routine = random.pick(routines);
      const site = random.pick(routine.sites);
      const nearby = routine.sites.filter((other) => Math.abs(other - site) <= NEARBY_LINES);
      const context = nearby.map((other) => listing.lines[other]).join('\n');
      const changed = mutate(listing.lines[site].trim(), random, context);
      if (!changed) continue;
      const mutant = { listing, kind, routine, site, replacement: [changed] };
      const object = assemble(listing, linesOf(mutant));
      if (!object || objects.some((seen) => seen.equals(object))) continue;
      objects.push(object);
      return mutant;
    }
    throw new Error(`asm/${listing.file} has no site left for a ${kind}.`);
  });
}

function leaksIn(listing: Listing): Mutant[] {
  const routine = routineNamed(listing, 'x25519');
  const [site] = routine.sites;
  return Object.entries(LEAKS).map(([kind, code]) => ({
    listing,
    kind,
    routine,
    site,
    replacement: [listing.lines[site].trim(), ...code[listing.architecture]],
    expected: /depends on a secret/,
  }));
}

/** For each back end, `count` mutants from anywhere in its file, and every leak. */
export function randomMutants(backEnds: string[], count: number, seed: string): Mutant[] {
  return backEnds.map(readListing).flatMap((listing) => {
    const routines = [...listing.routines.values()];
    return [...draw(listing, routines, { seed, count, first: 0 }), ...leaksIn(listing)];
  });
}

/** The routines with a short proof. Failing those, the first that the cheapest entry calls. */
function quickRoutines(listing: Listing): Routine[] {
  const entries = [...listing.routines.values()]
    .filter((routine) => routine.isExported)
    .sort((a, b) => costOf(listing, a) - costOf(listing, b));
  const quick = entries.filter((routine) => costOf(listing, routine) <= QUICK_COST);
  return quick.length > 0 ? quick : [routineNamed(listing, entries[0].calls[0])];
}

/** For each back end, `count` mutants that fail soon, and one leak. The seed is fixed. */
export function quickMutants(backEnds: string[], count: number): Mutant[] {
  return backEnds.map(readListing).flatMap((listing, index) => {
    const leaks = leaksIn(listing);
    const options = { seed: 'quick', count, first: index + 1 };
    return [...draw(listing, quickRoutines(listing), options), leaks[index % leaks.length]];
  });
}
