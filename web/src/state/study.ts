// The study in hand: its check, its approval and its run.

import { computed, effect, signal } from "@preact/signals";
import type { CheckedStudy, ConfigFile, Refusal, ShownProblem, Terms } from "predval";
import { quickEngine } from "../engine/engine";
import { Job } from "../engine/job";
import type { PageFile } from "../engine/protocol";
import {
  config,
  edit,
  edited,
  editRefusal,
  FILL_IN,
  isBlank,
  remove,
  set,
  textAt,
  type Path,
} from "./config";
import { files } from "./files";

/** What a run was made from. */
interface Source {
  config: ConfigFile;
  files: PageFile[];
}

export const terms = signal<Terms | undefined>();
/** Why the library could not be started. */
export const startRefusal = signal<Refusal | undefined>();

export const draftJob = new Job<"draft">();
export const checkJob = new Job<"check">();
export const runJob = new Job<"run">();

const checkSource = signal<Source | undefined>();
const runSource = signal<Source | undefined>();

/** The fingerprint of the plan that was last saved for approval. */
export const approved = signal<string | undefined>();
/** The fingerprint of the first plan whose results were shown. */
export const firstSeen = signal<string | undefined>();

const STATUS: Path = ["report", "status"];
const isFinal = computed<boolean>(() => textAt(STATUS) === "final");
/** The fingerprint of the results that were on show when the report was made final. */
const finalFor = signal<string | null | undefined>();
/** Whether the page took back a final status, which has not been set again. */
export const isBackToDraft = signal(false);

function isCurrent(source: Source | undefined): boolean {
  return source?.config.text === config.value?.text && source?.files === files.value;
}

/** Whether the last check, or the last run, was of the config and files as they now are. */
export const isCheckCurrent = computed<boolean>(() => isCurrent(checkSource.value));
export const isRunCurrent = computed<boolean>(() => isCurrent(runSource.value));

/** What the last check found. It stays in view while the next is made. */
export const checked = computed<CheckedStudy | undefined>(() => checkJob.outcome.value?.value);

/** A blank is one problem, and not also a predictor or a file of that name. */
function withoutEchoes(refusal: Refusal | undefined): Refusal | undefined {
  const blanks = refusal?.problems.filter(isBlank).map((problem) => problem.key) ?? [];
  const isEcho = (problem: ShownProblem): boolean =>
    blanks.length > 0 &&
    (blanks.includes(problem.key) || problem.message.includes(FILL_IN) || problem.file === FILL_IN);

  return (
    refusal && { ...refusal, problems: refusal.problems.filter((it) => isBlank(it) || !isEcho(it)) }
  );
}

/** All that stands in the way of a run. */
export const studyRefusal = computed<Refusal | undefined>(
  () =>
    editRefusal.value ??
    withoutEchoes(checkJob.outcome.value?.refusal) ??
    (isRunCurrent.value ? runJob.outcome.value?.refusal : undefined),
);

/** The date on this computer, as `2027-01-15`. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export async function check(): Promise<void> {
  const source = config.value && { config: config.value, files: files.value };
  if (!source) return;

  await checkJob.start({ call: "check", config: source.config }, source.files);
  checkSource.value = source;
}

/** A conclusion holds for the results that it was written on. Last year's config brings its own. */
async function withdrawOlderConclusion(): Promise<void> {
  if (!isFinal.value) return;
  if (!isCheckCurrent.value) await check();
  if (!checked.value || checked.value.fingerprint === finalFor.value) return;

  await edit(set(STATUS, "draft"), remove(["report", "date"]));
  isBackToDraft.value = true;
}

export async function run(): Promise<void> {
  await edited();
  await withdrawOlderConclusion();
  const source = config.value && { config: config.value, files: files.value };
  if (!source) return;

  const question = { call: "run", config: source.config, today: today() } as const;
  const { value } = await runJob.start(question, source.files);
  runSource.value = source;
  firstSeen.value ??= value?.fingerprint ?? undefined;
}

/** Forgets all that was found of the last config. */
export function forgetStudy(): void {
  for (const job of [draftJob, checkJob, runJob]) job.clear();
  approved.value = undefined;
  firstSeen.value = undefined;
  finalFor.value = undefined;
  isBackToDraft.value = false;
}

/** Starts the library, and has every change to the config or the files checked. */
export async function startStudy(): Promise<void> {
  effect(() => void check());
  isFinal.subscribe((is) => {
    if (!is) return;
    finalFor.value = runJob.outcome.peek()?.value?.fingerprint;
    isBackToDraft.value = false;
  });

  const { value, refusal } = await quickEngine.ask({ call: "terms" });
  terms.value = value;
  startRefusal.value = refusal;
}
