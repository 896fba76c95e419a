const LINK_LIFETIME_MILLISECONDS = 60_000;

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement('a');
  // With a text type, browsers add ".txt" to names such as id_ed25519.
  link.href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MILLISECONDS);
}
