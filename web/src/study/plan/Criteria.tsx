// What must be achieved.

import type { JSX } from "preact";
import type { Edit } from "predval";
import { ChoiceField, KindField, named } from "../../form/chosen";
import { EditButton, Entry, Fields, More, numberOf, Section } from "../../form/groups";
import { TextField } from "../../form/typed";
import {
  add,
  entriesAt,
  FILL_IN,
  namesOf,
  remove,
  set,
  textAt,
  valueAt,
  type Path,
  type Plain,
} from "../../state/config";
import { terms } from "../../state/study";

type Requirement = Record<string, Plain>;

const BOUNDS = named({ at_least: "At least", at_most: "At most" });
const JUDGES = named({
  interval: "Its 95% interval",
  "across-genes": "Its interval across genes",
  estimate: "Its estimate alone",
});

/** Each excess comes with the guard that keeps a silent rule from meeting it. */
const OF_A_POLICY: Requirement[] = [
  { metric: "excess_pp3", at_most: 0 },
  { metric: "strict_sensitivity", at_least: FILL_IN },
  { metric: "excess_bp4", at_most: 0 },
  { metric: "strict_specificity", at_least: FILL_IN },
];
const OF_A_PREDICTOR: Requirement[] = [
  { metric: "sensitivity", at_least: FILL_IN },
  { metric: "specificity", at_least: FILL_IN },
  { metric: "coverage", at_least: FILL_IN },
];

const HINTS: Record<string, string> = {
  excess_pp3: "At most 0 asks that benign variants get PP3 no more often than its strengths allow.",
  excess_bp4:
    "At most 0 asks that pathogenic variants get BP4 no more often than its strengths allow.",
  strict_sensitivity: "The share of all pathogenic variants that get PP3, or a pathogenic call.",
  strict_specificity: "The share of all benign variants that get BP4, or a benign call.",
};

export function classifiers(): string[] {
  return namesOf("policy", "predictor", "consensus");
}

export function labelledDatasets(): string[] {
  const labelled = entriesAt(["dataset"]).filter((path) => !valueAt([...path, "watch_list"]));
  return labelled.map((path) => textAt([...path, "name"])).filter(Boolean);
}

function onlyOne(names: string[]): string {
  return names.length === 1 ? names[0]! : FILL_IN;
}

function Criterion({ path }: { path: Path }): JSX.Element {
  const bound = valueAt([...path, "at_most"]) === undefined ? "at_least" : "at_most";
  const metric = textAt([...path, "metric"]);
  const become = (next: string): Edit[] => {
    const limit = valueAt([...path, bound]);
    return [
      set([...path, next], typeof limit === "number" ? limit : FILL_IN),
      remove([...path, bound]),
    ];
  };

  return (
    <Entry title={`Criterion ${numberOf(path)}`} path={path}>
      <Fields>
        <ChoiceField
          path={[...path, "classifier"]}
          label="Policy or predictor"
          choices={classifiers()}
          none="–"
        />
        <ChoiceField
          path={[...path, "metric"]}
          label="Measure"
          width="double"
          choices={terms.value?.metrics ?? []}
        />
        {(metric === "band_lr" || textAt([...path, "points"])) && (
          <ChoiceField
            path={[...path, "points"]}
            label="Band"
            choices={terms.value?.levels ?? []}
            none="–"
            as={Number}
          />
        )}
        <KindField label="Must be" value={bound} choices={BOUNDS} become={become} />
        <TextField
          path={[...path, bound]}
          kind="number"
          label="Limit"
          placeholder="Such as 0.8"
          required
        />
        <ChoiceField path={[...path, "dataset"]} label="Dataset" choices={labelledDatasets()} />
        <TextField path={[...path, "reason"]} label="Why this limit" width="whole" />
      </Fields>
      {HINTS[metric] && <p class="hint">{HINTS[metric]}</p>}
      <More title="Where and how it is judged">
        <TextField
          path={[...path, "stratum"]}
          label="Only in this stratum"
          placeholder="Such as Source=DDD"
        />
        <ChoiceField
          path={[...path, "judge"]}
          label="Judged by"
          choices={JUDGES}
          usual="interval"
        />
      </More>
    </Entry>
  );
}

export function Criteria(): JSX.Element {
  const [policy] = namesOf("policy");
  const added = (classifier: string, requirements: Requirement[]): Edit[] =>
    requirements.map((it) =>
      add(["criterion"], { dataset: onlyOne(labelledDatasets()), classifier, ...it }),
    );

  return (
    <Section
      title="Criteria *"
      about="A criterion is met only when its whole 95% interval meets the limit, so a small cohort needs modest limits."
      path={["criterion"]}
    >
      {entriesAt(["criterion"]).map((path) => (
        <Criterion path={path} />
      ))}
      <div class="buttons">
        {policy && (
          <EditButton edits={added(policy, OF_A_POLICY)}>
            Add the usual four for the policy
          </EditButton>
        )}
        <EditButton edits={added(onlyOne(namesOf("predictor")), OF_A_PREDICTOR)}>
          Add the usual three for a predictor
        </EditButton>
        <EditButton edits={added(onlyOne(classifiers()), [{ metric: FILL_IN, at_least: FILL_IN }])}>
          Add a criterion
        </EditButton>
      </div>
    </Section>
  );
}
