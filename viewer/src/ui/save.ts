import { html } from "../dom";

/** Offers `content` as a file named after the report. */
export function save(content: Blob, title: string, ending: string): void {
  const stem = title.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  const href = URL.createObjectURL(content);
  html("a", { href, download: `${stem.slice(0, 60)}-${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
