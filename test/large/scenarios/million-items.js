// Verifies a million signatures in one call, and reports by how much peak memory rose.
import { ed25519 } from 'fast25519';

const { secretKey, publicKey } = ed25519.keygen();
const message = new Uint8Array(64);
const item = { signature: ed25519.sign(message, secretKey), message, publicKey };
const items = Array(1_000_000).fill(item);
items[999_998] = { ...item, message: publicKey };

const peak = () => 1024 * process.resourceUsage().maxRSS;
const before = peak();
const verdicts = ed25519.verifyEach(items, { zip215: true });
const growth = peak() - before;
const refused = verdicts.flatMap((valid, i) => (valid ? [] : i));
console.log(JSON.stringify({ count: verdicts.length, refused, growth }));
