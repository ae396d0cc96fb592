// The predictors, and the consensus rules made of them.

import type { JSX } from "preact";
import type { Edit } from "predval";
import { ChoiceField, KindField, named, Select, SeveralField } from "../../form/chosen";
import { EditButton, Entry, Fields, More, numberOf, Section } from "../../form/groups";
import { ListField, NameField, TextField } from "../../form/typed";
import {
  add,
  edit,
  entriesAt,
  FILL_IN,
  keysAt,
  namesOf,
  remove,
  set,
  textAt,
  valueAt,
  type Path,
} from "../../state/config";
import { CLASSIFIER } from "../../state/renames";
import { allFiles, columnNames, useColumns } from "../../state/previews";
import { terms } from "../../state/study";

const NO_PRESET = "-";

export function givesCategories(predictor: Path): boolean {
  return Array.isArray(valueAt([...predictor, "pathogenic"]));
}

function Columns({ path, columns }: { path: Path; columns: string[] }): JSX.Element {
  if (keysAt(path).length === 0) {
    return <ChoiceField path={path} label="Column" choices={columns} />;
  }
  return (
    <>
      {[...new Set([...keysAt(path), ...namesOf("dataset")])].map((dataset) => (
        <ChoiceField
          path={[...path, dataset]}
          label={`Column in ${dataset}`}
          choices={columns}
          none="–"
        />
      ))}
    </>
  );
}

function Calls({ path }: { path: Path }): JSX.Element {
  const [pathogenic, benign] = [
    [...path, "pathogenic"],
    [...path, "benign"],
  ];
  if (givesCategories(path)) {
    return (
      <>
        <ListField path={pathogenic} apart="commas" label="Pathogenic categories" required />
        <ListField path={benign} apart="commas" label="Benign categories" />
        <ListField path={[...path, "no_call"]} apart="commas" label="Categories with no call" />
      </>
    );
  }

  const fallback = textAt([...path, "preset"]) ? "The preset’s rule" : "Such as >= 0.5";
  return (
    <>
      <TextField path={pathogenic} label="Pathogenic if" placeholder={fallback} />
      <TextField path={benign} label="Benign if" placeholder="Optional, such as <= 0.3" />
    </>
  );
}

function Predictor({ path, columns }: { path: Path; columns: string[] }): JSX.Element {
  const become = (kind: string): Edit[] => [
    set([...path, "pathogenic"], kind === "categories" ? [FILL_IN] : FILL_IN),
    remove([...path, "benign"]),
    remove([...path, "no_call"]),
  ];

  return (
    <Entry title={textAt([...path, "name"]) || `Predictor ${numberOf(path)}`} path={path}>
      <Fields>
        <NameField path={[...path, "name"]} label="Name" of={CLASSIFIER} />
        <TextField
          path={[...path, "version"]}
          label="Version *"
          placeholder="Of the tool, or its database"
        />
        <Columns path={[...path, "column"]} columns={columns} />
        <Calls path={path} />
      </Fields>
      <More title="Its preset, and the source of its rule">
        <ChoiceField
          path={[...path, "preset"]}
          label="Preset"
          hint="It gives the range, the usual rule and the published bands."
          choices={terms.value?.presets ?? []}
          none="None"
        />
        <KindField
          label="It gives"
          value={givesCategories(path) ? "categories" : "scores"}
          choices={named({ scores: "Scores", categories: "Categories" })}
          become={become}
        />
        <TextField path={[...path, "rule_source"]} label="Source of the rule" />
      </More>
    </Entry>
  );
}

function Consensus({ path }: { path: Path }): JSX.Element {
  return (
    <Entry title={`Consensus ${numberOf(path)}`} path={path}>
      <Fields>
        <NameField path={[...path, "name"]} label="Name" of={CLASSIFIER} />
        <SeveralField path={[...path, "members"]} label="Members" choices={namesOf("predictor")} />
        <ChoiceField
          path={[...path, "rule"]}
          label="Who must agree"
          choices={named({ unanimous: "All of them", majority: "Most of them" })}
          usual="unanimous"
        />
      </Fields>
    </Entry>
  );
}

function addPredictor(key: string): Promise<void> {
  const preset = terms.value?.presets.find(({ value }) => value === key);
  return edit(
    preset
      ? add(["predictor"], { name: preset.name, preset: key, column: FILL_IN })
      : add(["predictor"], { name: FILL_IN, column: FILL_IN, pathogenic: FILL_IN }),
  );
}

export function Predictors(): JSX.Element {
  const columns = columnNames(useColumns(entriesAt(["dataset"]).flatMap(allFiles)));
  const offered = [...(terms.value?.presets ?? []), { value: NO_PRESET, name: "Another" }];

  return (
    <Section title="Predictors" about="Remove those that you do not use." path={["predictor"]}>
      {entriesAt(["predictor"]).map((path) => (
        <Predictor path={path} columns={columns} />
      ))}
      {entriesAt(["consensus"]).map((path) => (
        <Consensus path={path} />
      ))}
      <div class="buttons">
        <Select
          aria-label="Add a predictor"
          value=""
          none="Add a predictor…"
          choices={offered}
          onChoose={addPredictor}
        />
        <EditButton edits={[add(["consensus"], { name: FILL_IN, members: [FILL_IN] })]}>
          Add a consensus
        </EditButton>
      </div>
    </Section>
  );
}
