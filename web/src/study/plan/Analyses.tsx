// The summary for clinicians, margins for later updates, and optional analyses.

import type { JSX } from "preact";
import { ChoiceField, named, SeveralField } from "../../form/chosen";
import { Fields, Part, Section } from "../../form/groups";
import { TextField } from "../../form/typed";
import { namesOf } from "../../state/config";
import { classifiers, labelledDatasets } from "./Criteria";

const MARGINS = named({
  sensitivity: "Margin on sensitivity",
  specificity: "Margin on specificity",
  auc: "Margin on AUC",
  coverage: "Margin on coverage",
});

export function Analyses(): JSX.Element {
  return (
    <Section title="Further choices">
      <Part title="The summary for clinicians" path={["summary"]}>
        <Fields>
          <ChoiceField
            path={["summary", "classifier"]}
            label="It describes"
            choices={classifiers()}
            none="Not stated"
            hint="By default, the policy in use or the only predictor."
          />
          <ChoiceField
            path={["summary", "dataset"]}
            label="On the dataset"
            choices={labelledDatasets()}
            none="The only one"
          />
        </Fields>
      </Part>
      <Part
        title="When a tool updates"
        about="The largest loss that you would accept, such as 0.02. A comparison of two records is judged by these."
        path={["reevaluation"]}
      >
        <Fields>
          {MARGINS.map(({ value, name }) => (
            <TextField path={["reevaluation", "margin", value]} kind="number" label={name} />
          ))}
        </Fields>
      </Part>
      <Part title="Analyses" about="Costs and matched thresholds are set in the config’s text.">
        <Fields>
          <TextField
            path={["benchmark", "prevalence"]}
            kind="number"
            label="Prevalence"
            hint="The share of the variants you assess that are pathogenic, such as 0.1. It gives predictive values."
          />
          <SeveralField
            path={["calibration", "predictors"]}
            label="Calibrate"
            hint="Finds the PP3 and BP4 thresholds that these variants support."
            choices={namesOf("predictor")}
          />
        </Fields>
      </Part>
    </Section>
  );
}
