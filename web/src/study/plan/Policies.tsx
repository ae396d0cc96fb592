// The laboratory's own rule for PP3 and BP4, and any candidates.

import type { JSX } from "preact";
import { EditButton, Entry, Fields, numberOf, Section } from "../../form/groups";
import { NameField } from "../../form/typed";
import { add, entriesAt, FILL_IN, valueAt, type Path } from "../../state/config";
import { CLASSIFIER } from "../../state/renames";
import { PanelRules } from "./PanelRules";
import { PolicyRule } from "./PolicyRule";

function Policy({ path }: { path: Path }): JSX.Element {
  const list = [...path, "rule"];
  const rules = entriesAt(list);
  const forAll = rules.findIndex((rule) => valueAt([...rule, "genes"]) === undefined);
  const title = numberOf(path) === 1 ? "The policy in use" : `Candidate ${numberOf(path) - 1}`;

  // A rule for all genes would hide any that came after it.
  const forGenes = add(list, { genes: [FILL_IN], bands: FILL_IN }, forAll < 0 ? undefined : forAll);
  return (
    <Entry title={title} path={path}>
      <Fields>
        <NameField
          path={[...path, "name"]}
          label="Name of the policy"
          placeholder="Such as SOP GEN-12"
          of={CLASSIFIER}
        />
      </Fields>
      {rules.map((rule) => (
        <PolicyRule path={rule} />
      ))}
      <div class="buttons">
        <EditButton edits={[forGenes]}>Add a rule for some genes</EditButton>
        {forAll < 0 && (
          <EditButton edits={[add(list, { bands: FILL_IN })]}>
            Add a rule for all other genes
          </EditButton>
        )}
      </div>
    </Entry>
  );
}

export function Policies(): JSX.Element {
  const policies = entriesAt(["policy"]);
  const another = [
    add(["policy"], { name: FILL_IN }),
    add(["policy", policies.length, "rule"], { bands: FILL_IN }),
  ];

  return (
    <Section
      title="Your PP3/BP4 rule"
      about="A policy states the rule in your procedure. The first is the one in use, and any others are candidates to set against it. A variant takes the first rule that covers it."
      path={["policy"]}
    >
      {policies.map((path) => (
        <Policy path={path} />
      ))}
      <EditButton edits={another}>
        {policies.length === 0 ? "State your rule" : "Add a candidate"}
      </EditButton>
      <PanelRules />
    </Section>
  );
}
