// Step 2: which variants count, and how their files are read.

import type { JSX } from "preact";
import { EditButton } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import { add, entriesAt, FILL_IN } from "../../state/config";
import { goTo } from "../../state/navigation";
import { draftJob } from "../../state/study";
import { Findings } from "../../view/Findings";
import { Title } from "../../view/Title";
import { Dataset } from "./Dataset";

export function Cohort(): JSX.Element {
  const drafted = draftJob.outcome.value?.value;
  return (
    <>
      <Title text="Cohort">
        Check how each file is read. The flow of variants follows every change.
      </Title>
      {drafted && (
        <details open={drafted.text.includes(FILL_IN)}>
          <summary>What was found in your files</summary>
          <Findings passages={drafted.findings} />
        </details>
      )}
      <ProblemsAt spot="dataset" />
      {entriesAt(["dataset"]).map((path) => (
        <Dataset path={path} />
      ))}
      <div class="buttons ending">
        <button class="primary" onClick={() => goTo("Plan")}>
          Continue to the plan
        </button>
        <EditButton edits={[add(["dataset"], { name: FILL_IN, path: FILL_IN })]}>
          Add a dataset
        </EditButton>
      </div>
    </>
  );
}
