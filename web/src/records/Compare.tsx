// A re-evaluation: a new record against its baseline.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { QuestionOf } from "../engine/protocol";
import { Job } from "../engine/job";
import { PRIVATE } from "../form/Field";
import { today } from "../state/study";
import { Refused } from "../view/Problem";
import { Documents, Downloads, Verdict } from "../view/Record";
import { Findings } from "../view/Findings";
import { Title } from "../view/Title";
import { Working } from "../view/Working";
import { recordInHand, RecordSlot, within, type GivenRecord } from "./RecordSlot";

type Rename = QuestionOf<"compare">["renames"][number];

export const compareJob = new Job<"compare">();
/** Oldest first. */
const records = signal<(GivenRecord | undefined)[]>([undefined, undefined]);
const renames = signal<Rename[]>([]);

function slotTitle(position: number): string {
  const fromLast = records.value.length - 1 - position;
  return ["New record", "Baseline"][fromLast] ?? `Earlier record ${position + 1}`;
}

/** Whether the new record is the study in hand. A baseline stays as it was when it was given. */
let followsStudy = false;

function setRecord(position: number, record: GivenRecord | undefined): void {
  if (position === records.value.length - 1) followsStudy = record === recordInHand.value;
  records.value = records.value.with(position, record);
  compareJob.clear();
}

recordInHand.subscribe((record) => {
  if (followsStudy) setRecord(records.value.length - 1, record);
});

function setRename(position: number, rename: Rename): void {
  renames.value = renames.value.with(position, rename);
  if (!compareJob.outcome.value?.refusal) compareJob.clear();
}

function compare(): void {
  const given = records.value.flatMap((record, at) =>
    record ? [within(slotTitle(at), record)] : [],
  );
  const pairs = renames.value.map((it) => ({ old: it.old.trim(), new: it.new.trim() }));

  compareJob.clear();
  void compareJob.start(
    {
      call: "compare",
      records: given.map((record) => record.path),
      renames: pairs.filter((pair) => pair.old),
      today: today(),
    },
    given.flatMap((record) => record.files),
  );
}

function RenameRow({ rename, position }: { rename: Rename; position: number }): JSX.Element {
  const field = (side: keyof Rename, label: string): JSX.Element => (
    <label class="field">
      {label}
      <input
        type="text"
        value={rename[side]}
        onInput={(event) => setRename(position, { ...rename, [side]: event.currentTarget.value })}
        {...PRIVATE}
      />
    </label>
  );

  return (
    <div class="fields">
      {field("old", "Old name")}
      {field("new", "New name, or none if retired")}
    </div>
  );
}

function Renames(): JSX.Element {
  return (
    <details open={renames.value.length > 0}>
      <summary>Names that have changed (--rename, --retired)</summary>
      <p class="hint">
        Datasets and predictors are paired by name. Say here what was renamed, and what was dropped
        on purpose.
      </p>
      {renames.value.map((rename, position) => (
        <RenameRow rename={rename} position={position} />
      ))}
      <button onClick={() => (renames.value = [...renames.value, { old: "", new: "" }])}>
        Add a name
      </button>
    </details>
  );
}

export function Compare(): JSX.Element {
  const outcome = compareJob.outcome.value;
  const made = outcome?.value && { record: outcome.value, delivered: outcome.delivered };

  return (
    <>
      <Title text="Compare two records">
        When a tool updates, run the study again on the new scores. The comparison says whether the
        update is acceptable, and lists the variants to review. For a final report, the new record
        must hold your decision on the update, which is written under Report.
      </Title>
      <div class="slots">
        {records.value.map((record, position) => (
          <RecordSlot
            title={slotTitle(position)}
            record={record}
            onRecord={(it) => setRecord(position, it)}
          />
        ))}
      </div>
      <Renames />
      <div class="buttons">
        <button
          class="primary"
          disabled={!records.value.slice(-2).every(Boolean)}
          onClick={compare}
        >
          Compare the records
        </button>
        <button onClick={() => (records.value = [undefined, ...records.value])}>
          Add an earlier record, for a trend
        </button>
      </div>
      <Working job={compareJob} />
      <Refused refusal={outcome?.refusal} />

      {made && (
        <>
          <h2>Re-evaluation</h2>
          {!made.record.passes && (
            <Verdict passes={false}>
              A margin or criterion is not met, or could not be shown to be.
            </Verdict>
          )}
          <Findings passages={made.record.findings} />
          <Downloads {...made} kind="re-evaluation" />
          <Documents delivered={made.delivered} />
        </>
      )}
    </>
  );
}
