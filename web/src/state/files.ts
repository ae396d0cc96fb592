// The files that the user has added. The page holds only a way to read each.

import { signal } from "@preact/signals";
import type { PageFile } from "../engine/protocol";

export const files = signal<PageFile[]>([]);

/** A file takes the place of any under the same path. */
export function addFiles(added: PageFile[]): void {
  const paths = new Set(added.map((file) => file.path));
  files.value = [...files.value.filter((file) => !paths.has(file.path)), ...added];
}

export function removeFile(path: string): void {
  files.value = files.value.filter((file) => file.path !== path);
}

export function isConfig(file: PageFile): boolean {
  return /\.toml$/i.test(file.path);
}

/** Whether a draft should look in it for variants. Excel's lock files start with ~$. */
export function mayHoldVariants(file: PageFile): boolean {
  const isAside = /\.(toml|tbi|csi|png|jpe?g|[ot]tf|ttc)$/i.test(file.path);
  return !isAside && !/^(\.|~\$)/.test(baseName(file.path));
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}
