import { notify } from "./Notices";

export function download(filename: string, ...texts: string[]): void {
  const href = URL.createObjectURL(new Blob(texts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Browsers keep the clipboard from pages that come over plain HTTP, so `otherwise` is shown. */
export async function copy(what: string, text: string, otherwise = text): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`The ${what} is copied.`);
  } catch {
    notify(otherwise);
  }
}

export const copyAddress = () => copy("link", location.href, "Copy the link from the address bar.");

export async function base64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
