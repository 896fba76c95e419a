// Prints the back end and a result of it, or the codes of the errors that come instead.
import { library } from './library.js';

function outcomeOf(action) {
  try {
    return action();
  } catch ({ code }) {
    return code;
  }
}

const secretKey = Buffer.from(process.argv[3], 'hex');
const publicKey = () => Buffer.from(library.ed25519.getPublicKey(secretKey)).toString('hex');
const name = () => library.backend().name;
console.log(JSON.stringify({ name: outcomeOf(name), publicKey: outcomeOf(publicKey) }));
