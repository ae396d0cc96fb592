// The config: the one source of truth, which every field reads and edits.

import { batch, computed, signal } from "@preact/signals";
import type { ConfigFile, Edit, KeyStep, Outline, Refusal, Setting, ShownProblem } from "predval";
import { quickEngine } from "../engine/engine";

/** The way to a setting, such as `["dataset", 0, "label"]`. */
export type Path = KeyStep[];

/** What stands where the laboratory must choose. A check refuses it. */
export const FILL_IN = "FILL IN";

/** Whether it says only that a setting is still to be filled in. */
export function isBlank(problem: ShownProblem): boolean {
  return problem.key !== null && problem.message.endsWith(`marked "${FILL_IN}"`);
}

const path = signal("config.toml");
export const outline = signal<Outline | undefined>();
/** Why the last edit was not made. */
export const editRefusal = signal<Refusal | undefined>();

export const config = computed<ConfigFile | undefined>(
  () => outline.value && { path: path.value, text: outline.value.text },
);

/** The folder that the config was added in, with its slash. Its paths start there. */
export const configFolder = computed<string>(() => path.value.replace(/[^/]*$/, ""));

/** The text before each change since the config was opened, oldest first. */
const earlier = signal<string[]>([]);
export const canUndo = computed<boolean>(() => earlier.value.length > 0);

let pending: Promise<void> = Promise.resolve();

/** Kept once every edit so far has been made. */
export function edited(): Promise<void> {
  return pending;
}

async function apply(text: string, edits: Edit[], newPath?: string): Promise<void> {
  const before = outline.value?.text;
  const { value, refusal } = await quickEngine.ask({ call: "edit", text, edits });
  batch(() => {
    editRefusal.value = refusal;
    if (!value) return;

    if (value.text !== before) {
      outline.value = value;
      earlier.value = [...earlier.value, before ?? ""];
    }
    if (newPath) {
      path.value = newPath;
      earlier.value = [];
    }
  });
}

/** For edits that depend on the config: `plan` is called once those before them have been made. */
export function editWith(plan: () => Promise<Edit[]> | Edit[]): Promise<void> {
  pending = pending.then(async () => apply(outline.value?.text ?? "", await plan()));
  return pending;
}

export function edit(...edits: Edit[]): Promise<void> {
  return editWith(() => edits);
}

export function replaceText(text: string, newPath?: string): Promise<void> {
  pending = pending.then(() => apply(text, [], newPath));
  return pending;
}

export function undo(): Promise<void> {
  pending = pending.then(async () => {
    const [text, rest] = [earlier.value.at(-1), earlier.value.slice(0, -1)];
    if (text === undefined) return;

    await apply(text, []);
    if (outline.value?.text === text) earlier.value = rest;
  });
  return pending;
}

/** A path as problems name it, such as `dataset[0].label`. */
export function keyOf(path: Path): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return steps.join("").slice(1);
}

export function valueAt(path: Path): unknown {
  const into = (value: unknown, step: KeyStep): unknown =>
    typeof value === "object" && value !== null && Object.hasOwn(value, step)
      ? Reflect.get(value, step)
      : undefined;
  return path.reduce(into, outline.value?.values);
}

/** A setting as a field shows it. It is empty if unset, or still to be filled in. */
export function textAt(path: Path): string {
  const value = valueAt(path);
  return typeof value === "object" || value === undefined || value === FILL_IN ? "" : String(value);
}

/** A setting that may be one word or a list of them. */
export function wordsAt(path: Path): string[] {
  return [valueAt(path) ?? []]
    .flat()
    .map(String)
    .filter((word) => word !== FILL_IN);
}

/** The path of each entry of a list. */
export function entriesAt(path: Path): Path[] {
  const list = valueAt(path);
  return Array.isArray(list) ? list.map((_, position) => [...path, position]) : [];
}

/** The keys of a table. */
export function keysAt(path: Path): string[] {
  const table = valueAt(path);
  return typeof table === "object" && table && !Array.isArray(table) ? Object.keys(table) : [];
}

/** The names of the entries of some lists, such as all the predictors. */
export function namesOf(...lists: string[]): string[] {
  const entries = lists.flatMap((list) => entriesAt([list]));
  return entries.map((entry) => textAt([...entry, "name"])).filter(Boolean);
}

export type Plain = string | number | boolean | Plain[] | { [key: string]: Plain };

export function setting(value: Plain): Setting {
  if (typeof value === "string") return { text: value };
  if (typeof value === "number") return { number: String(value) };
  if (typeof value === "boolean") return { flag: value };
  if (Array.isArray(value)) return { list: value.map(setting) };
  return { table: Object.entries(value).map(([key, entry]) => [key, setting(entry)]) };
}

export function set(path: Path, value: Plain): Edit {
  return { action: "set", path, value: setting(value) };
}

export function add(path: Path, value: Plain, at?: number): Edit {
  return { action: "add", path, value: setting(value), at };
}

export function remove(path: Path): Edit {
  return { action: "remove", path };
}
