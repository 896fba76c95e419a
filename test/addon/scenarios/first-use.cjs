// Loads the library by `import` or `require`, and reports what its first calls give.
const [format, secretKey] = process.argv.slice(2);

async function outcomeOf(action) {
  try {
    return await action();
  } catch ({ code, message }) {
    return { code, message };
  }
}

async function main() {
  const library = format === 'import' ? await import('fast25519') : require('fast25519');
  const { ed25519, backend } = library;
  const args = [new Uint8Array(0), Buffer.from(secretKey, 'hex')];
  const hex = (bytes) => Buffer.from(bytes).toString('hex');
  return {
    exports: Object.keys(library).sort(),
    signature: await outcomeOf(() => hex(ed25519.sign(...args))),
    asyncSignature: await outcomeOf(async () => hex(await ed25519.signAsync(...args))),
    backend: await outcomeOf(backend),
  };
}

main().then((report) => console.log(JSON.stringify(report)));
