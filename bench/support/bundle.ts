import { type BuildOptions, build } from 'esbuild';
import { ROOT } from './paths.ts';

/** One ES module from a few lines of source, whose imports resolve from the package's root. */
export async function bundle(source: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    stdin: { contents: source, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}
