const CHUNK_BYTES = 4 * 1024 * 1024;

/** Reads a blob of any size in constant memory, reporting the fraction done between chunks. */
export async function* chunksOf(
  blob: Blob,
  report: (fraction: number) => void,
): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    if (start > 0) report(start / blob.size);
    yield new Uint8Array(await blob.slice(start, start + CHUNK_BYTES).arrayBuffer());
  }
}
