// A dataset's filters.

import type { JSX } from "preact";
import type { Edit, FileColumn } from "predval";
import { ChoiceField, FileField, KindField, named } from "../../form/chosen";
import { EditButton, Entry, Fields, numberOf, Part } from "../../form/groups";
import { ListField, TextField } from "../../form/typed";
import {
  add,
  entriesAt,
  FILL_IN,
  remove,
  set,
  textAt,
  valueAt,
  wordsAt,
  type Path,
} from "../../state/config";
import { columnNames } from "../../state/previews";

const KINDS = named({
  keep: "Keep the rows that match",
  drop: "Drop the rows that match",
  keep_file: "Keep those listed in a file",
  stars: "Keep by ClinVar’s stars",
});
const ACTIONS = named({ keep: "Keep it", drop: "Drop it" });
const MOST_EXAMPLES = 5;

function Test({ path, kind, values }: { path: Path; kind: string; values: string[] }): JSX.Element {
  const test = [...path, kind];
  if (kind === "keep_file") return <FileField path={test} label="File of words" />;
  if (kind === "stars") {
    return (
      <ChoiceField
        path={test}
        label="Fewest stars"
        choices={["0", "1", "2", "3", "4"]}
        as={Number}
      />
    );
  }

  const examples = values.slice(0, MOST_EXAMPLES).join("; ");
  return (
    <ListField
      path={test}
      apart="lines"
      label="Words or rules, one to a line"
      hint={`A rule is like >= 0.01 or >= 2021-01-01.${examples && ` The column has: ${examples}`}`}
      required
    />
  );
}

function Filter({ path, columns }: { path: Path; columns: FileColumn[] }): JSX.Element {
  const kind = KINDS.find(({ value }) => valueAt([...path, value]) !== undefined)?.value ?? "keep";
  const column = columns.find(({ name }) => name === textAt([...path, "column"]));

  const become = (next: string): Edit[] => {
    const words = wordsAt([...path, kind]);
    const keepsWords =
      words.length > 0 && [kind, next].every((it) => it === "keep" || it === "drop");
    return [set([...path, next], keepsWords ? words : FILL_IN), remove([...path, kind])];
  };

  return (
    <Entry title={`Filter ${numberOf(path)}`} path={path}>
      <Fields>
        <ChoiceField path={[...path, "column"]} label="Column" choices={columnNames(columns)} />
        <KindField label="What it does" value={kind} choices={KINDS} become={become} />
        <Test path={path} kind={kind} values={column?.values ?? []} />
        <TextField
          path={[...path, "reason"]}
          label="Reason"
          hint="The report shows it, so name no patient."
        />
        <ChoiceField
          path={[...path, "missing"]}
          label="If the cell is empty"
          choices={ACTIONS}
          none="Not stated"
        />
        <ChoiceField
          path={[...path, "unmatched"]}
          label="If the joined file lacks the variant"
          choices={ACTIONS}
          none="Not stated"
        />
      </Fields>
    </Entry>
  );
}

export function Filters({
  dataset,
  columns,
}: {
  dataset: Path;
  columns: FileColumn[];
}): JSX.Element {
  const list = [...dataset, "filter"];
  return (
    <Part title="Filters" about="The flow counts every variant that a filter removes." path={list}>
      {entriesAt(list).map((path) => (
        <Filter path={path} columns={columns} />
      ))}
      <EditButton edits={[add(list, { column: FILL_IN, keep: [FILL_IN] })]}>
        Add a filter
      </EditButton>
    </Part>
  );
}
