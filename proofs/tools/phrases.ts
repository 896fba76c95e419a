/** Splits HOL Light's dialect of OCaml into top-level phrases. */

export interface Phrase {
  /** With its comments blanked, and all the line breaks since the phrase before it. */
  text: string;
  line: number;
  /** A string is `"` and a quotation is a backquote, whatever they hold. */
  tokens: string[];
}

const STRING = /"(?:[^"\\]|\\.)*"/.source;
const CHARACTER = /'(?:[^'\\]|\\(?:\d{3}|.))'/.source;
const TOKEN = new RegExp(`\\s+|\\(\\*|${STRING}|\`[^\`]*\`|${CHARACTER}|\\w[\\w']*|;;|:=|.`, 'sy');
const COMMENT_PART = new RegExp(`\\(\\*|\\*\\)|${STRING}|${CHARACTER}|.`, 'sy');
const BLOCK_OPENERS = new Set(['struct', 'sig', 'begin', 'object']);

function matchAt(pattern: RegExp, source: string, index: number): string {
  pattern.lastIndex = index;
  const match = pattern.exec(source);
  if (!match) throw new Error('A comment is never closed');
  return match[0];
}

function commentAt(source: string, start: number): string {
  let [end, depth] = [start, 0];
  do {
    const part = matchAt(COMMENT_PART, source, end);
    if (part === '(*') depth++;
    if (part === '*)') depth--;
    end += part.length;
  } while (depth > 0);
  return source.slice(start, end);
}

export function phrasesOf(source: string): Phrase[] {
  const phrases: Phrase[] = [];
  let phrase: Phrase = { text: '', line: 1, tokens: [] };
  let [index, line, depth] = [0, 1, 0];
  while (index < source.length) {
    let part = matchAt(TOKEN, source, index);
    if (part === '(*') part = commentAt(source, index).replace(/[^\n]/g, ' ');
    if (part.trim() !== '') {
      if (phrase.tokens.length === 0) phrase.line = line;
      phrase.tokens.push('"`'.includes(part[0]) ? part[0] : part);
    }
    phrase.text += part;
    index += part.length;
    line += part.split('\n').length - 1;
    if (BLOCK_OPENERS.has(part)) depth++;
    if (part === 'end') depth--;
    if (part === ';;' && depth === 0) {
      phrases.push(phrase);
      phrase = { text: '', line, tokens: [] };
    }
  }
  return phrase.tokens.length > 0 ? [...phrases, phrase] : phrases;
}

const isName = (token: string): boolean => /^[A-Za-z]/.test(token);

/** The names that a phrase may refer to. */
export function namesUsed({ tokens }: Phrase): string[] {
  return tokens.flatMap((token) => {
    if (token === '`') return ['parse_term', 'parse_type'];
    return isName(token) ? [token] : [];
  });
}

/** The names that a `let` declares. None for any other phrase, or if it declares an operator. */
export function namesBound({ tokens }: Phrase): string[] {
  if (tokens[0] !== 'let') return [];
  const names: string[] = [];
  let depth = 0;
  for (const [i, token] of tokens.entries()) {
    if (token === 'let') depth++;
    if (token === 'in' && --depth === 0) return [];
    if (depth > 1 || (token !== 'let' && token !== 'and')) continue;
    const header = tokens.slice(tokens[i + 1] === 'rec' ? i + 2 : i + 1, tokens.indexOf('=', i));
    if (isName(header[0]) && header[1] !== ',') names.push(header[0]);
    else if (header.every((part) => isName(part) || '[](),;'.includes(part))) {
      names.push(...header.filter(isName));
    } else return [];
  }
  return names;
}
