// A place for one record: a zip, or a run folder.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { PageFile } from "../engine/protocol";
import { isRunCurrent, runJob } from "../state/study";
import { DropZone } from "../view/DropZone";

/** A zip, or the files of a folder. */
export interface GivenRecord {
  /** That of the zip or the folder. */
  path: string;
  files: PageFile[];
}

/** The same record within a folder, since two records may have one name. */
export function within(folder: string, record: GivenRecord): GivenRecord {
  const files = record.files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
  return { path: `${folder}/${record.path}`, files };
}

function given(files: PageFile[]): GivenRecord {
  return { path: files[0]!.path.split("/")[0]!, files };
}

/** The record of the last run, unless the study has changed since. */
export const recordInHand = computed<GivenRecord | undefined>(() => {
  const outcome = runJob.outcome.value;
  if (!outcome?.value || !isRunCurrent.value) return undefined;

  const zip = outcome.delivered.find((file) => file.path === outcome.value.zip)!;
  return given([{ ...zip, path: `validation-${outcome.value.checksum.slice(0, 8)}.zip` }]);
});

interface SlotProps {
  title: string;
  record: GivenRecord | undefined;
  onRecord: (record: GivenRecord) => void;
}

export function RecordSlot({ title, record, onRecord }: SlotProps): JSX.Element {
  const inHand = recordInHand.value;
  return (
    <fieldset>
      <legend>{title}</legend>
      <DropZone
        prompt="Drop its zip here."
        takes="file"
        onFiles={(files) => onRecord(given(files))}
      />
      {inHand && <button onClick={() => onRecord(inHand)}>Use the study in hand</button>}
      <p class="path" role="status">
        {record?.path}
      </p>
    </fieldset>
  );
}
