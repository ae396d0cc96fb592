// The files that a dataset joins, and those whose variants it leaves out.

import type { JSX } from "preact";
import { EditButton, Entry, Fields, numberOf, Part } from "../../form/groups";
import { TextField } from "../../form/typed";
import { add, entriesAt, FILL_IN, type Path } from "../../state/config";
import { columnNames, useColumns } from "../../state/previews";
import { DataFile } from "./DataFile";
import { Names } from "./Names";

function OwnNames({ path, children }: { path: Path; children?: JSX.Element }): JSX.Element {
  return (
    <details>
      <summary>How its variants are named and matched</summary>
      <p class="hint">
        Leave the columns unset for an annotator’s file, or for one with the dataset’s own columns.
      </p>
      <Names path={path} columns={columnNames(useColumns([path]))} />
      {children}
    </details>
  );
}

export function Joins({ dataset }: { dataset: Path }): JSX.Element {
  const list = [...dataset, "join"];
  return (
    <Part
      title="Files of scores"
      about="Each adds its columns to the variants that it matches."
      path={list}
    >
      {entriesAt(list).map((path) => (
        <Entry title={`Joined file ${numberOf(path)}`} path={path}>
          <DataFile path={path} />
          <OwnNames path={path}>
            <Fields>
              <TextField
                path={[...path, "min_matched"]}
                kind="number"
                label="Least share that must match"
                placeholder="0.1"
              />
            </Fields>
          </OwnNames>
        </Entry>
      ))}
      <EditButton edits={[add(list, { path: FILL_IN })]}>Join a file</EditButton>
    </Part>
  );
}

export function Exclusions({ dataset }: { dataset: Path }): JSX.Element {
  const list = [...dataset, "exclude"];
  return (
    <Part
      title="Exclusions"
      about="Lists of variants to leave out, such as a training set."
      path={list}
    >
      {entriesAt(list).map((path) => (
        <Entry title={`Exclusion ${numberOf(path)}`} path={path}>
          <DataFile path={path}>
            <TextField path={[...path, "reason"]} label="Reason" />
          </DataFile>
          <OwnNames path={path} />
        </Entry>
      ))}
      <EditButton edits={[add(list, { path: FILL_IN })]}>Exclude a list</EditButton>
    </Part>
  );
}
