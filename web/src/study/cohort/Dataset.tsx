// One `[[dataset]]`.

import type { JSX } from "preact";
import { ChoiceField, named, SeveralField, TickField } from "../../form/chosen";
import { Entry, Fields, More, numberOf, Part, RemoveButton, Section } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import { ListField, NameField, TextField } from "../../form/typed";
import { entriesAt, textAt, type Path } from "../../state/config";
import { DATASET } from "../../state/renames";
import { allFiles, columnNames, ownFiles, useColumns } from "../../state/previews";
import { DataFile } from "./DataFile";
import { Filters } from "./Filters";
import { CLASSES, Labels } from "./Labels";
import { Names } from "./Names";
import { Exclusions, Joins } from "./OtherFiles";

interface WithColumns {
  path: Path;
  columns: string[];
}

function OwnFiles({ path }: { path: Path }): JSX.Element {
  const several = entriesAt([...path, "files"]);
  if (several.length === 0) return <DataFile path={path} />;

  return (
    <>
      {several.map((file) => (
        <Entry title={`File ${numberOf(file)}`} path={file}>
          <DataFile path={file}>
            <ChoiceField
              path={[...file, "label"]}
              label="Class of all its variants"
              choices={CLASSES}
              none="Given by a column"
            />
          </DataFile>
        </Entry>
      ))}
    </>
  );
}

function OtherColumns({ path, columns }: WithColumns): JSX.Element {
  return (
    <Part title="Other columns">
      <Fields>
        <ChoiceField
          path={[...path, "gene"]}
          label="Gene, for rules and checks by gene"
          choices={columns}
          none="None"
        />
        <ChoiceField
          path={[...path, "codes"]}
          label="ACMG codes"
          hint="They show whose class a rule would change."
          choices={columns}
          none="None"
        />
        <SeveralField
          path={[...path, "show"]}
          label="Shown in lists of variants"
          hint="An ID may identify a patient, and reports get sent on."
          choices={columns}
        />
        <SeveralField path={[...path, "strata"]} label="Break results down by" choices={columns} />
      </Fields>
    </Part>
  );
}

function Practice({ path, columns }: WithColumns): JSX.Element {
  return (
    <More title="Transcripts, scope and other choices">
      <ListField
        path={[...path, "transcript"]}
        apart="commas"
        label="Transcripts, in order of preference"
        placeholder="mane, canonical"
        hint="An entry may name a file of transcript IDs."
      />
      <ChoiceField
        path={[...path, "several_scores"]}
        label="If a variant has several scores"
        choices={named({
          "most-damaging": "Take the most damaging",
          "least-damaging": "Take the least damaging",
          mean: "Take their mean",
          "no-call": "Make no call",
        })}
        none="Stop and ask"
      />
      <ChoiceField
        path={[...path, "variant_types"]}
        label="Types of variant"
        choices={named({ missense: "Missense only", any: "Every type" })}
        usual="missense"
      />
      <ChoiceField
        path={[...path, "consequence"]}
        label="Column of types"
        choices={columns}
        none="Found by its values"
      />
      <TickField
        path={[...path, "transcript_fallback"]}
        label="Take a score that only another transcript has"
      />
      <TickField
        path={[...path, "complete_cases"]}
        label="Keep only variants that every predictor calls"
      />
      <TickField
        path={[...path, "keep_circular"]}
        label="Keep the labels that need their PP3 or BP4"
      />
      <TickField path={[...path, "simulated"]} label="These variants are simulated" />
    </More>
  );
}

export function Dataset({ path }: { path: Path }): JSX.Element {
  const name = textAt([...path, "name"]);
  const title = `Dataset ${name || numberOf(path)}`;
  const own = columnNames(useColumns(ownFiles(path)));
  const all = useColumns(allFiles(path));
  const columns = columnNames(all);

  return (
    <Section title={title} path={path}>
      {entriesAt(["dataset"]).length > 1 && <RemoveButton path={path} what={title} />}
      <ProblemsAt spot={`dataset:${name}`} />
      <Fields>
        <NameField path={[...path, "name"]} label="Name of the dataset" of={DATASET} />
        <TextField
          path={[...path, "source"]}
          label="Source *"
          width="double"
          hint="Where the variants and their classes came from. A final report needs it."
        />
      </Fields>
      <OwnFiles path={path} />

      <Labels path={path} columns={all} />
      <Part title="Names" about="The columns that say which variant each row is.">
        <Names path={path} columns={own} />
      </Part>
      <OtherColumns path={path} columns={columns} />
      <Joins dataset={path} />
      <Filters dataset={path} columns={all} />
      <Exclusions dataset={path} />
      <Practice path={path} columns={columns} />
    </Section>
  );
}
