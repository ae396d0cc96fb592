// Downloads, and knowing what has not been downloaded yet.

import { computed, signal } from "@preact/signals";
import type { NewRecord } from "predval";
import { config, edited } from "./config";
import { baseName } from "./files";
import { runJob } from "./study";

/** The config's text as it last was in a file. */
export const savedText = signal<string | undefined>();
/** The checksums of the records that need no saving. */
const savedRecords = signal<string[]>([]);

export function isUnsaved(record: NewRecord | undefined): boolean {
  return record !== undefined && !savedRecords.value.includes(record.checksum);
}

export function markSaved(record: NewRecord): void {
  savedRecords.value = [...savedRecords.value, record.checksum];
}

export const isStudyUnsaved = computed<boolean>(
  () => config.value?.text !== savedText.value || isUnsaved(runJob.outcome.value?.value),
);

export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  // With a type of text, a browser may add an ending of its own to the name.
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();

  // The browser may ask where to save it before it starts to read.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

export async function saveConfig(): Promise<void> {
  await edited();
  if (!config.value) return;

  download(baseName(config.value.path), new Blob([config.value.text]));
  savedText.value = config.value.text;
}
