// The column of classifications, and what each of its words means.

import type { JSX } from "preact";
import type { Edit, FileColumn, Label } from "predval";
import { quickEngine } from "../../engine/engine";
import { ChoiceField, named, Select, TickField } from "../../form/chosen";
import { EditButton, Fields, Part } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import {
  editWith,
  FILL_IN,
  keyOf,
  remove,
  set,
  textAt,
  valueAt,
  wordsAt,
  type Path,
} from "../../state/config";
import { useOutcomes } from "../../state/lookup";
import { columnNames } from "../../state/previews";

type Words = Record<Label, string[]>;

export const CLASSES = named({
  pathogenic: "Pathogenic",
  benign: "Benign",
  unlabelled: "Neither",
} satisfies Record<Label, string>);

function byLabel(wordsOf: (label: Label) => string[]): Words {
  return {
    pathogenic: wordsOf("pathogenic"),
    benign: wordsOf("benign"),
    unlabelled: wordsOf("unlabelled"),
  };
}

function listedAt(path: Path): Words {
  return byLabel((label) => wordsAt([...path, label]));
}

/** To list one class is to list them all, so every cell is written out with what it means now. */
async function sorting(
  path: Path,
  cells: string[],
  changed: string,
  meaning: string,
): Promise<Edit[]> {
  const listed = listedAt(path);
  const { value: now } = await quickEngine.ask({ call: "labels", labels: listed, cells });
  if (!now) return [];

  const meanings = cells.map((cell, at) => (cell === changed ? meaning : now.labels[at]));
  const words = byLabel((label) => [
    ...listed[label].filter((word) => !cells.includes(word)),
    ...cells.filter((_, at) => meanings[at] === label),
  ]);
  return [set(path, words)];
}

/** `path` is that of `labels`, and `cells` are the values that its column holds. */
function Meanings({ path, cells }: { path: Path; cells: string[] }): JSX.Element {
  const listed = listedAt(path);
  const [outcome] = useOutcomes<"labels">([{ call: "labels", labels: listed, cells }]);
  const meanings = outcome?.value?.labels ?? [];
  const awaitsConfirmation = JSON.stringify(valueAt(path) ?? "").includes(FILL_IN);

  return (
    <div class="field">
      <div class="meanings" role="group" aria-label="What each value means">
        {cells.map((cell, at) => (
          <label key={cell}>
            <span>{cell}</span>
            <Select
              value={meanings[at] ?? ""}
              choices={CLASSES}

              onChoose={(meaning) => editWith(() => sorting(path, cells, cell, meaning))}
            />
          </label>
        ))}
      </div>
      <ProblemsAt
        spot={keyOf(path)}
        toDo={
          meanings.every(Boolean)
            ? "Check these meanings, and confirm them."
            : "Say what each value means."
        }
      />
      <div class="buttons">
        {awaitsConfirmation && meanings.every(Boolean) && (
          <EditButton edits={[set(path, listed)]}>Confirm these meanings</EditButton>
        )}
        {valueAt(path) !== undefined && (
          <EditButton edits={[remove(path)]}>Go by ClinVar’s words alone</EditButton>
        )}
      </div>
    </div>
  );
}

export function Labels({ path, columns }: { path: Path; columns: FileColumn[] }): JSX.Element {
  const chosen = columns.filter((column) => column.name === textAt([...path, "label"]));
  const cells = [...new Set(chosen.flatMap((column) => column.values))];

  return (
    <Part title="Classifications" about="The classes against which the predictors are tested.">
      <Fields>
        <ChoiceField
          path={[...path, "label"]}
          label="Column of classifications"
          choices={columnNames(columns)}
          none="None"
        />
        <ChoiceField
          path={[...path, "labels_used_predictors"]}
          label="Did a predictor help to decide them?"
          choices={named({ true: "Yes", false: "No" })}
          none="Not stated"
          as={(answer) => answer === "true"}
        />
      </Fields>
      <Meanings key={cells.join()} path={[...path, "labels"]} cells={cells} />
      <TickField
        path={[...path, "watch_list"]}
        label="This is a watch list: follow these variants, and test nothing on them"
      />
    </Part>
  );
}
