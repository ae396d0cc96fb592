// One rule of a policy: what it covers, and the evidence that it gives.

import type { JSX } from "preact";
import type { Edit } from "predval";
import { ChoiceField, KindField, named, Select } from "../../form/chosen";
import { EditButton, Entry, Fields, numberOf, RemoveButton } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import { ListField, TextField } from "../../form/typed";
import {
  add,
  edit,
  entriesAt,
  FILL_IN,
  keyOf,
  keysAt,
  namesOf,
  remove,
  set,
  textAt,
  valueAt,
  type Path,
  type Plain,
} from "../../state/config";
import { terms } from "../../state/study";
import { givesCategories } from "./Predictors";

const KINDS = named({ bands: "Published bands", evidence: "Our own thresholds" });
const CAPS = named({
  1: "Supporting",
  2: "Moderate",
  3: "3 points",
  4: "Strong",
  8: "Very strong",
});

function blankCondition(name: string): Plain {
  const predictor = entriesAt(["predictor"]).find((path) => textAt([...path, "name"]) === name);
  return predictor && givesCategories(predictor) ? [FILL_IN] : FILL_IN;
}

/** It asks about the predictor that the rule already does, or else the first. */
function blankEntry(points: number, predictor = namesOf("predictor")[0]): Plain {
  return predictor ? { points, all: { [predictor]: blankCondition(predictor) } } : { points };
}

function Condition({ path, predictor }: { path: Path; predictor: string }): JSX.Element {
  return (
    <div class="condition">
      {Array.isArray(valueAt(path)) ? (
        <ListField path={path} apart="commas" label={`${predictor} is one of`} required />
      ) : (
        <TextField path={path} label={`${predictor} is`} placeholder="Such as >= 0.644" required />
      )}
      <RemoveButton path={path} what={`the condition on ${predictor}`} />
    </div>
  );
}

function Conditions({ path, title }: { path: Path; title: string }): JSX.Element {
  const used = keysAt(path);
  return (
    <div role="group" aria-label={title}>
      <p class="subject">{title}</p>
      <ProblemsAt spot={keyOf(path)} />
      {used.map((predictor) => (
        <Condition key={predictor} path={[...path, predictor]} predictor={predictor} />
      ))}
      <Select
        aria-label="Add a condition"
        value=""
        none="Add a condition on…"
        choices={namesOf("predictor").filter((name) => !used.includes(name))}
        onChoose={(name) => edit(set([...path, name], blankCondition(name)))}
      />
    </div>
  );
}

function Evidence({ path }: { path: Path }): JSX.Element {
  const hasSeveral = keysAt([...path, "any"]).length > 1;
  return (
    <Entry title={`Evidence ${numberOf(path)}`} path={path}>
      <Fields>
        <ChoiceField
          path={[...path, "points"]}
          label="Gives"
          choices={terms.value?.levels ?? []}
          as={Number}
        />
        <Conditions path={[...path, "all"]} title="If all of these hold" />
        <Conditions path={[...path, "any"]} title="And any of these" />
        {(hasSeveral || textAt([...path, "at_least"])) && (
          <TextField
            path={[...path, "at_least"]}
            kind="number"
            label="How many of those must hold"
            placeholder="1"
          />
        )}
      </Fields>
    </Entry>
  );
}

export function PolicyRule({ path }: { path: Path }): JSX.Element {
  const [bands, evidence] = [
    [...path, "bands"],
    [...path, "evidence"],
  ];
  const hasEvidence = valueAt(evidence) !== undefined;
  const predictor = textAt(bands) || keysAt([...evidence, 0, "all"])[0];

  const become = (kind: string): Edit[] =>
    kind === "bands"
      ? [set(bands, predictor ?? FILL_IN), remove(evidence)]
      : [set(evidence, [blankEntry(1, predictor), blankEntry(-1, predictor)]), remove(bands)];

  return (
    <Entry title={`Rule ${numberOf(path)}`} path={path}>
      <Fields>
        <ListField path={[...path, "genes"]} apart="spaces" label="Genes" placeholder="All" />
        <ListField
          path={[...path, "residues"]}
          apart="commas"
          label="Residues"
          placeholder="All, or such as 2-101, 175"
        />
        <TextField path={[...path, "source"]} label="Source of the rule" />
        <KindField
          label="Evidence from"
          value={hasEvidence ? "evidence" : "bands"}
          choices={KINDS}
          become={become}
        />
        {!hasEvidence && (
          <ChoiceField path={bands} label="Bands of" choices={namesOf("predictor")} />
        )}
        <ChoiceField
          path={[...path, "strongest"]}
          label="Never stronger than"
          choices={CAPS}
          none="No cap"
          as={Number}
        />
      </Fields>
      {entriesAt(evidence).map((entry) => (
        <Evidence path={entry} />
      ))}
      {hasEvidence && (
        <EditButton edits={[add(evidence, blankEntry(2, predictor))]}>
          Add a level of evidence
        </EditButton>
      )}
    </Entry>
  );
}
