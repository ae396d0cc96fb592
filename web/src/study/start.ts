// The ways to start a study: a draft, a config, that of a record, and the example.

import { batch, signal } from "@preact/signals";
import type { DraftSource, Refusal } from "predval";
import { quickEngine } from "../engine/engine";
import { config, replaceText } from "../state/config";
import { files } from "../state/files";
import { goTo } from "../state/navigation";
import { isStudyUnsaved, markSaved, savedText } from "../state/saving";
import { draftJob, forgetStudy, run, runJob } from "../state/study";

/** Why a config could not be opened. */
export const openRefusal = signal<Refusal | undefined>();

function mayReplaceStudy(): boolean {
  const question = "The study in hand has not been saved. Replace it?";
  return !isStudyUnsaved.value || confirm(question);
}

export async function draftConfig(sources: DraftSource[]): Promise<void> {
  if (!mayReplaceStudy()) return;

  const drafted = await draftJob.start({ call: "draft", sources }, files.value);
  if (!drafted.value) return;

  batch(() => {
    forgetStudy();
    draftJob.outcome.value = drafted;
  });
  await replaceText(drafted.value.text, "config.toml");
  goTo("Cohort");
}

async function adopt(text: string, path: string): Promise<void> {
  forgetStudy();
  await replaceText(text, path);
  savedText.value = config.value?.text;
}

async function load(path: string): Promise<boolean> {
  const { value: text, refusal } = await quickEngine.ask({ call: "open", path }, files.value);
  openRefusal.value = refusal;
  if (text !== undefined) await adopt(text, path);
  return text !== undefined;
}

/** `text` is that of the config in a record. */
export async function openStored(text: string): Promise<void> {
  if (!mayReplaceStudy()) return;
  await adopt(text, "config.toml");
  goTo("Cohort");
}

export async function openConfig(path: string): Promise<void> {
  if (mayReplaceStudy() && (await load(path))) goTo("Cohort");
}

export async function tryExample(): Promise<void> {
  if (!mayReplaceStudy()) return;

  const example = await quickEngine.ask({ call: "example" });
  if (example.refusal) return;
  files.value = example.delivered;
  await load(example.value);

  goTo("Report");
  await run();
  const record = runJob.outcome.value?.value;
  if (record) markSaved(record);
}
