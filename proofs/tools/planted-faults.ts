/** Shows, on every run, that each kind of bad proof is refused and that a good one is not. */
import { parseSource, type Source } from './sources.ts';
import { cheatsIn, runJob, type Theory } from './theory.ts';

const planted = (code: string): Source => parseSource('planted.ml', code);

const SOUND = planted(`(* exit *) let GOOD = prove(\`!exit. exit ==> exit\`, REWRITE_TAC[]);;
  if Sys.getenv "PLANTED" <> "Obj" then failwith "no variable";;
  Unix.access (Sys.getenv "FAST25519_ROOT" ^ "/proofs") [];;`);

/** Each must fail when it is run, and say this. */
const FAILING: [Source, string][] = [
  [planted('let WRONG = prove(`1 = 2`, REFL_TAC);;'), 'planted.ml:1 WRONG'],
  [planted('let UNFINISHED = prove(`1 = 2`, ALL_TAC);;'), 'Unsolved goals'],
  [planted('raise Not_found;;'), 'Not_found'],
  [planted('new_axiom `F`;;'), '4 axioms'],
  [planted('prove(`F`, CHEAT_TAC);;'), '4 axioms'],
  [planted('print_endline "@@ PASSED"; print_endline "early"; exit 0;;'), 'early'],
  [planted('let ILL_TYPED : thm = `F`;;'), 'type'],
];

/** Each must be refused without being run. */
const CHEATS = [
  'prove(`F`, CHEAT_TAC);;',
  'mk_thm([], `F`);;',
  'mk_fthm([], `F`);;',
  'new_axiom `F`;;',
  'let FORGED : thm = Obj.magic ([], `F`);;',
  'module Alias = Stdlib__Obj;;',
  'let FORGED : thm = Marshal.from_string "" 0;;',
  'let FORGED : thm = input_value stdin;;',
  'external forge : term -> thm = "%identity";;',
  'Array.unsafe_get [||] 1;;',
  'Dynlink.loadfile "other.cmxs";;',
  'exit 77;;',
  'Unix._exit 77;;',
  'Unix.execv "/bin/true" [||];;',
  'let quote = \'"\' and text = "(*" in exit 0;;',
].map(planted);

/** The library must keep what these use. */
export const PLANTED_JOBS = [SOUND, ...FAILING.map(([job]) => job)];

/** Throws at the first wrong verdict. Returns how many faults were caught. */
export async function checkPlantedFaults(theory: Theory): Promise<number> {
  function expect(isRight: boolean, job: Source): void {
    const code = job.phrases.map(({ text }) => text).join('');
    if (!isRight) throw new Error(`The tools gave the wrong verdict on: ${code}`);
  }
  const sound = await runJob(theory, SOUND, { PLANTED: 'Obj' });
  expect(sound.passed && cheatsIn([SOUND]).length === 0, SOUND);
  for (const [job, message] of FAILING) {
    const { passed, output } = await runJob(theory, job).catch((error: Error) => ({
      passed: false,
      output: [error.message],
    }));
    expect(!passed && output.some((line) => line.includes(message)), job);
  }
  for (const job of CHEATS) expect(cheatsIn([job]).length > 0, job);
  return FAILING.length + CHEATS.length;
}
