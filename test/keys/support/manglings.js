// What happens to a text file between the program that wrote it and the one that reads it.
import { base64, base64url, utf8, utf16, wrap } from './encodings.js';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const literal = (text) => text.replaceAll('\n', '\\n');

export const MANGLINGS = {
  'as written': (text) => text,
  'as bytes': utf8,
  CRLF: crlf,
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'a byte-order mark, as bytes': (text) => utf8(`\ufeff${text}`),
  'UTF-16 from PowerShell': (text) => utf16(`\ufeff${crlf(text)}`),
  'UTF-16, big-endian': (text) => utf16(`\ufeff${text}`, false),
  'UTF-16 without a mark': (text) => utf16(text),
  'no last newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'blank lines around': (text) => `\n\n${text}\n\n`,
  'indented in YAML': (text) => text.replace(/^(?=.)/gm, '    '),
  'indented by tabs, with CRLF': (text) => crlf(text.replace(/^(?=.)/gm, '\t')),
  'literal \\n': literal,
  'literal \\r\\n': (text) => text.replaceAll('\n', '\\r\\n'),
  'double quotes': (text) => `"${text}"`,
  'single quotes': (text) => `'${text}'\n`,
  'quotes and literal \\n': (text) => `"${literal(text)}"`,
  'a JSON string': (text) => JSON.stringify(text),
  'spaces for newlines': (text) => text.replaceAll('\n', ' '),
  'in base64': base64,
  'in wrapped base64': (text) => `${wrap(base64(text), 76).join('\n')}\n`,
  'in base64url': base64url,
  'in base64, twice': (text) => base64(base64(text)),
  'UTF-16 in quoted base64': (text) => `"${base64(utf16(`\ufeff${crlf(text)}`))}"`,
};
