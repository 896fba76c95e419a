// The copy of the library in the folder that is the script's first argument.
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const library = createRequire(join(process.argv[2], 'package.json'))('fast25519');
