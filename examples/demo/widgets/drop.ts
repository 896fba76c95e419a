const holdsFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes('Files') ?? false;

/** A file dropped on `zone` counts as chosen in `picker`. */
export function acceptDrops(zone: HTMLElement, picker: HTMLInputElement): void {
  zone.addEventListener('dragover', (event) =>
    zone.classList.toggle('dropping', holdsFiles(event)),
  );
  zone.addEventListener('dragleave', () => zone.classList.remove('dropping'));
  zone.addEventListener('drop', (event) => {
    zone.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    putFile(picker, file);
    picker.dispatchEvent(new Event('change'));
  });
}

export function putFile(picker: HTMLInputElement, file: File): void {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  picker.files = transfer.files;
}

/** The browser would open the file in place of the page, and the key would be lost. */
export function ignoreStrayDrops(): void {
  for (const type of ['dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      if (holdsFiles(event)) event.preventDefault();
    });
  }
}
