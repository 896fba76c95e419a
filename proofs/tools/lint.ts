/** Finds ways round the kernel in our proofs. Counting axioms afterwards would miss most. */
import type { Source } from './sources.ts';

const FORBIDDEN: [RegExp, string][] = [
  [/^(CHEAT_TAC|mk_f?thm|new_axiom)$/, 'asserts without proof'],
  [
    /^(Stdlib__)?(Obj|Marshal|Parsing|Callback)$|^Camlinternal|^input_value$/,
    'can forge a theorem',
  ],
  [/^external$|unsafe/i, 'escapes the type system'],
  [/^Dynlink|^Runner$/, 'runs code that is not checked here'],
  [/^(_?exit|at_exit|exec[vp]+e?|fork|kill)$/, 'can end a proof early'],
];

/** One message for each forbidden name outside comments, strings and terms. */
export function lint({ name, phrases }: Source): string[] {
  return phrases.flatMap(({ line, tokens }) =>
    [...new Set(tokens)].flatMap((token) =>
      FORBIDDEN.filter(([pattern]) => pattern.test(token)).map(
        ([, reason]) => `${name}:${line}: ${token} ${reason}`,
      ),
    ),
  );
}
