// What the cohort can show, and the plan's fingerprint, to approve before the run.

import type { JSX } from "preact";
import type { CheckedStudy } from "predval";
import { Section } from "../../form/groups";
import { edited } from "../../state/config";
import { goTo } from "../../state/navigation";
import { download, saveConfig } from "../../state/saving";
import { approved, check, checked, firstSeen, isCheckCurrent, run, today } from "../../state/study";
import { Findings } from "../../view/Findings";

/** Says how a plan stands to the one that was saved for approval, or whose results were seen. */
export function ApprovalNotice({
  fingerprint,
}: {
  fingerprint: string | null;
}): JSX.Element | null {
  if (approved.value && approved.value !== fingerprint) {
    return (
      <p class="callout doubtful">
        <strong>This is not the plan that was saved for approval.</strong> Its fingerprint was{" "}
        <code>{approved.value}</code>.
      </p>
    );
  }
  if (firstSeen.value && firstSeen.value !== fingerprint) {
    return (
      <p class="callout doubtful">
        <strong>The plan or the data changed after results were shown.</strong> Unless this is a
        re-evaluation, it is no longer blind, and your conclusion should say so.
      </p>
    );
  }
  return approved.value ? (
    <p class="callout plain">This is the plan that was saved for approval.</p>
  ) : null;
}

async function savePlan(): Promise<void> {
  await edited();
  if (!isCheckCurrent.value) await check();
  const study = checked.value;
  if (!study) return;

  const blindness = firstSeen.value
    ? "Results had already been shown in the page."
    : "No results had been shown in the page.";
  const heading = `Plan for approval, saved on ${today()}. ${blindness}\n`;

  download(`plan-${today()}-${study.fingerprint.slice(0, 8)}.txt`, new Blob([heading, study.text]));
  approved.value = study.fingerprint;
}

function runAndShow(): void {
  goTo("Report");
  void run();
}

function Reach({ study }: { study: CheckedStudy }): JSX.Element {
  return study.reach.length > 0 ? (
    <Findings passages={study.reach} />
  ) : (
    <p>
      Nothing in the plan is ruled out by the number of variants. A result may still be
      inconclusive.
    </p>
  );
}

export function Approval(): JSX.Element {
  const study = checked.value;
  return (
    <>
      <Section title="What this cohort can show">
        {study ? <Reach study={study} /> : <p>This is known once the problems are mended.</p>}
      </Section>
      <Section
        title="Approval"
        about="The fingerprint stands on every page of the report. It changes with any variant, score, rule, version or criterion, and not with document control. If approval takes time, save the config too, and open it again with the same files."
      >
        {study && (
          <>
            <p>
              Fingerprint: <code>{study.fingerprint}</code>
            </p>
            <ApprovalNotice fingerprint={study.fingerprint} />
          </>
        )}
        <div class="buttons ending">
          <button disabled={!study} onClick={savePlan}>
            Save the plan for approval
          </button>
          <button onClick={saveConfig}>Save the config</button>
          <button class="primary" onClick={runAndShow}>
            Run the study
          </button>
        </div>
      </Section>
    </>
  );
}
