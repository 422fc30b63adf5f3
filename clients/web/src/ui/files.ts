import { notify } from "./Notices";

export function download(filename: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyAddress(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied.");
  } catch {
    // Browsers keep the clipboard from pages that come over plain HTTP.
    notify("Copy the link from the address bar.");
  }
}
