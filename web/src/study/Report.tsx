// Step 4: the report, and the laboratory's conclusion.

import type { JSX } from "preact";
import type { NewRecord, ShownPassage } from "predval";
import { ChoiceField, named } from "../form/chosen";
import { Fields, Section } from "../form/groups";
import { TextField } from "../form/typed";
import { config, entriesAt } from "../state/config";
import { savedText } from "../state/saving";
import { checked, isBackToDraft, isRunCurrent, run, runJob, studyRefusal } from "../state/study";
import { Findings } from "../view/Findings";
import { Documents, Downloads, Verdict } from "../view/Record";
import { Title } from "../view/Title";
import { Working } from "../view/Working";
import { ProblemList } from "./CheckPanel";
import { ApprovalNotice } from "./plan/Approval";

function Conclusion(): JSX.Element {
  const needed = checked.value?.neededForFinal ?? [];
  return (
    <Section
      title="Your conclusion"
      about="predval supplies the evidence, and the conclusion is the laboratory’s. Nothing here changes a number or the fingerprint."
    >
      <Fields>
        <TextField
          path={["report", "fitness"]}
          kind="paragraph"
          label="Statement of fitness *"
          hint="Whether the rule or predictor is fit for its intended use, and within what limits."
        />
        <TextField
          path={["report", "action"]}
          kind="paragraph"
          label="Action if a criterion is not met"
        />
        <TextField
          path={["report", "change_decision"]}
          kind="paragraph"
          label="Decision on the update"
          hint="Only for a re-evaluation, which takes it from the newer record."
        />
        <TextField
          path={["report", "date"]}
          kind="date"
          label="Date of the report"
          hint="Today’s, if left empty."
        />
        <ChoiceField
          path={["report", "status"]}
          label="Status"
          choices={named({ draft: "Draft", final: "Final" })}
          usual="draft"
        />
      </Fields>
      <div class="buttons">
        <button class={isRunCurrent.value ? undefined : "primary"} onClick={runAndShow}>
          {runJob.outcome.value?.value ? "Write the report again" : "Write the report"}
        </button>
      </div>
      {needed.length > 0 && <p class="hint">A final report still needs: {needed.join("; ")}.</p>}
    </Section>
  );
}

function runAndShow(): void {
  scrollTo(0, 0);
  document.querySelector("h1")?.focus();
  void run();
}

function CriteriaVerdict({ record }: { record: NewRecord }): JSX.Element {
  if (entriesAt(["criterion"]).length === 0) {
    return <p class="callout plain">No criteria were set, so the report gives no verdict.</p>;
  }
  return (
    <Verdict passes={record.passes}>
      {record.passes
        ? "Every criterion is met."
        : "At least one criterion is not met, or is inconclusive."}
    </Verdict>
  );
}

/** The report says all this too, so only warnings and notes stand open. */
function InBrief({ record }: { record: NewRecord }): JSX.Element {
  const isAside = ({ kind }: ShownPassage): boolean => kind === "warning" || kind === "note";
  return (
    <>
      <details>
        <summary>The findings in brief</summary>
        <Findings passages={record.findings.filter((passage) => !isAside(passage))} />
      </details>
      <Findings passages={record.findings.filter(isAside)} />
    </>
  );
}

export function Report(): JSX.Element {
  const outcome = runJob.outcome.value;
  const made = outcome?.value && { record: outcome.value, delivered: outcome.delivered };
  const isIdle = !runJob.progress.value;
  const isOutdated = made !== undefined && !isRunCurrent.value;

  return (
    <>
      <Title text="Report">
        Read the report, write your conclusion below it, and download the record.
      </Title>
      <Working job={runJob} />
      {isIdle && isOutdated && (
        <p class="callout doubtful" role="status">
          <strong>The config or the files have changed since this report was written.</strong>
        </p>
      )}
      <div role="alert">{studyRefusal.value && <ProblemList />}</div>
      {isIdle && (!made || isOutdated) && (
        <div class="buttons">
          <button class="primary" onClick={run}>
            {made ? "Update the report" : "Run the study"}
          </button>
        </div>
      )}

      {made && !isOutdated && isIdle && (
        <>
          <CriteriaVerdict record={made.record} />
          <ApprovalNotice fingerprint={made.record.fingerprint} />
          {isBackToDraft.value && (
            <p class="callout doubtful">
              <strong>
                This report is a draft again, with today’s date: it was made final before these
                results were seen.
              </strong>{" "}
              Read it. Check that your statement, action and decision below still hold, and the ID,
              revision and next review under Plan. Then set it to final.
            </p>
          )}
          <InBrief record={made.record} />
          <Downloads
            {...made}
            kind="validation"
            onSaved={() => (savedText.value = config.value?.text)}
          />
        </>
      )}
      {made && <Documents delivered={made.delivered} />}
      <Conclusion />
    </>
  );
}
