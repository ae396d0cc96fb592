// The columns and first rows of the files that a config names.

import type { FileColumn } from "predval";
import type { Outcome } from "../engine/engine";
import type { QuestionOf } from "../engine/protocol";
import { configFolder, entriesAt, keysAt, textAt, type Path } from "./config";
import { useOutcomes } from "./lookup";

/** The tables of the config that each name one of a dataset's own files. */
export function ownFiles(dataset: Path): Path[] {
  const several = entriesAt([...dataset, "files"]);
  return several.length > 0 ? several : [dataset];
}

/** The same, and then those of its joins. */
export function allFiles(dataset: Path): Path[] {
  return [...ownFiles(dataset), ...entriesAt([...dataset, "join"])];
}

/** The columns that a table of the config names in its file. */
export function namedColumns(table: Path): string[] {
  const parts = keysAt([...table, "variant"]).map((part) => textAt([...table, "variant", part]));
  return [textAt([...table, "label"]), ...parts].filter(Boolean);
}

function question(table: Path): QuestionOf<"preview"> {
  const owner = table.at(-2) === "files" ? table.slice(0, -2) : table;
  const stated = (key: string): string | null =>
    textAt([...table, key]) || textAt([...owner, key]) || null;

  return {
    call: "preview",
    path: configFolder.value + textAt([...table, "path"]),
    sheet: stated("sheet"),
    encoding: stated("encoding"),
    columns: namedColumns(owner),
  };
}

/** One for each of the `tables` that names a file. */
export function usePreviews(tables: Path[]): Outcome<"preview">[] {
  const named = tables.filter((table) => textAt([...table, "path"]));
  return useOutcomes<"preview">(named.map(question));
}

/** The columns of all the files that these tables name. */
export function useColumns(tables: Path[]): FileColumn[] {
  return usePreviews(tables).flatMap((preview) => preview.value?.columns ?? []);
}

export function columnNames(columns: FileColumn[]): string[] {
  return [...new Set(columns.map((column) => column.name))];
}
