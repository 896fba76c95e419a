import { report } from './imported.mjs';

report().then((value) => postMessage(value), reportError);
