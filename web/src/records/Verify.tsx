// Verifying a record, and the page itself.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Job } from "../engine/job";
import { today } from "../state/study";
import { Findings } from "../view/Findings";
import { Refused } from "../view/Problem";
import { Downloads, Verdict } from "../view/Record";
import { Title } from "../view/Title";
import { Working } from "../view/Working";
import { RecordSlot, type GivenRecord } from "./RecordSlot";

const verifyJob = new Job<"verify">();
const selftestJob = new Job<"selftest">();
const record = signal<GivenRecord | undefined>();

function verify(given: GivenRecord): void {
  record.value = given;
  verifyJob.clear();
  void verifyJob.start({ call: "verify", record: given.path }, given.files);
}

function selftest(): void {
  selftestJob.clear();
  void selftestJob.start({ call: "selftest", today: today() });
}

function Selftest(): JSX.Element {
  const outcome = selftestJob.outcome.value;
  return (
    <section aria-label="Self-test">
      <h2>Check the page itself</h2>
      <p>
        This runs published and independently computed answers through this copy of predval, in this
        browser, and writes a record to file. Repeat it after each upgrade.
      </p>
      <button onClick={selftest}>Run the self-test</button>
      <Working job={selftestJob} />
      <Refused refusal={outcome?.refusal} />
      {outcome?.value && (
        <>
          <Verdict passes={outcome.value.passes}>
            {outcome.value.passes
              ? "Every value agrees with its known answer."
              : "The self-test fails."}
          </Verdict>
          <Findings passages={outcome.value.findings} />
          <Downloads record={outcome.value} delivered={outcome.delivered} kind="selftest" />
        </>
      )}
    </section>
  );
}

export function Verify(): JSX.Element {
  const outcome = verifyJob.outcome.value;
  return (
    <div class="narrow">
      <Title text="Verify a record">
        This checks that a record’s files are intact, and computes its results again. It needs none
        of the input files. The findings name each analysis as the record’s results.json does.
      </Title>
      <RecordSlot title="Record" record={record.value} onRecord={verify} />
      <Working job={verifyJob} />
      <Refused refusal={outcome?.refusal} />
      {outcome?.value && (
        <>
          <Verdict passes={outcome.value.passes}>
            {outcome.value.passes
              ? "The record passes verification."
              : "The record fails verification."}
          </Verdict>
          <Findings passages={outcome.value.findings} />
        </>
      )}
      <Selftest />
    </div>
  );
}
