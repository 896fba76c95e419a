import { report } from './imported.mjs';

report().then((value) => console.log(JSON.stringify(value)));
