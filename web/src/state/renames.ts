// A new name for a dataset, a classifier or a file, carried to every setting that names it.

import type { Edit, KeyStep } from "predval";
import {
  entriesAt,
  keysAt,
  namesOf,
  remove,
  set,
  textAt,
  valueAt,
  type Path,
  type Plain,
} from "./config";
import { baseName } from "./files";

/** Where one kind of name is given and used. In a pattern, `*` is each entry of a list. */
export interface NameKind {
  /** The lists whose entries have such names. */
  lists: string[];
  /** The settings whose value may be one. */
  values: string[];
  /** The tables whose keys are. */
  tables: string[];
}

export const DATASET: NameKind = {
  lists: ["dataset"],
  values: [
    "criterion.*.dataset",
    "policy.*.tuned_on.*",
    "calibration.unlabelled",
    "summary.dataset",
  ],
  tables: ["predictor.*.column"],
};

export const CLASSIFIER: NameKind = {
  lists: ["predictor", "consensus", "policy"],
  values: [
    "criterion.*.classifier",
    "consensus.*.members.*",
    "policy.*.rule.*.bands",
    "predictor.*.inputs.*",
    "matching.reference.*",
    "calibration.predictors.*",
    "summary.classifier",
  ],
  tables: ["policy.*.rule.*.evidence.*.all", "policy.*.rule.*.evidence.*.any"],
};

/** A list of one may be written without its brackets. */
function follow(path: Path, step: KeyStep): Path[] {
  if (step !== "*") return [[...path, step]];
  return Array.isArray(valueAt(path)) ? entriesAt(path) : [path];
}

function pathsOf(pattern: string): Path[] {
  const steps = pattern.split(".");
  return steps.reduce<Path[]>((paths, step) => paths.flatMap((it) => follow(it, step)), [[]]);
}

/** Nothing is carried from or to a name that another entry has, as that would mix the two. */
export function carried(kind: NameKind, old: string, name: string): Edit[] {
  const names = namesOf(...kind.lists);
  if (names.includes(name) || names.filter((it) => it === old).length !== 1) return [];

  const values = kind.values.flatMap(pathsOf).filter((path) => textAt(path) === old);
  const rekeyed = kind.tables.flatMap(pathsOf).flatMap((table) => {
    const value = valueAt([...table, old]) as Plain | undefined;
    return value === undefined ? [] : [set([...table, name], value), remove([...table, old])];
  });
  return [...values.map((path) => set(path, name)), ...rekeyed];
}

/** The path of each setting, however deep. */
function settingsUnder(path: Path): Path[] {
  const inner = [...entriesAt(path), ...keysAt(path).map((key) => [...path, key])];
  return inner.length > 0 ? inner.flatMap(settingsUnder) : [path];
}

/** A column may be named with its file, as `scores.csv:REVEL`. */
export function carriedToColumns(oldFile: string, file: string): Edit[] {
  const all = ["dataset", "predictor"].flatMap((list) => settingsUnder([list]));
  const isFileStillUsed = all.filter((path) => textAt(path) === oldFile).length > 1;
  if (!oldFile || isFileStillUsed) return [];

  const prefix = `${baseName(oldFile)}:`;
  const columns = all.filter((path) => textAt(path).startsWith(prefix));
  return columns.map((path) => set(path, `${baseName(file)}:${textAt(path).slice(prefix.length)}`));
}
