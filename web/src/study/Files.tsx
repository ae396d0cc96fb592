// Step 1: the files.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShownProblem } from "predval";
import type { PageFile } from "../engine/protocol";
import { Select } from "../form/chosen";
import { config } from "../state/config";
import { addFiles, baseName, files, isConfig, mayHoldVariants, removeFile } from "../state/files";
import { useOutcomes } from "../state/lookup";
import { goTo } from "../state/navigation";
import { draftJob } from "../state/study";
import { DropZone } from "../view/DropZone";
import { Problem, Refused } from "../view/Problem";
import { Title } from "../view/Title";
import { Working } from "../view/Working";
import { draftConfig, openConfig, openRefusal, openStored, tryExample } from "./start";

/** More are counted, since a folder may hold thousands. */
const MOST_LISTED = 100;

function size(bytes: number): string {
  const [unit, name] = bytes >= 1e9 ? [1e9, "GB"] : bytes >= 1e6 ? [1e6, "MB"] : [1e3, "kB"];
  return bytes < 1e3 ? `${bytes} bytes` : `${(bytes / unit).toFixed(1)} ${name}`;
}

function concerns(problem: ShownProblem, file: PageFile): boolean {
  return problem.file === baseName(file.path);
}

interface SheetChoice {
  sheet: string;
  onSheet: (sheet: string) => void;
}

function Sheets({ file, sheet, onSheet }: SheetChoice & { file: PageFile }): JSX.Element | null {
  const sheets = useOutcomes<"sheets">([{ call: "sheets", path: file.path }])[0]?.value ?? [];
  if (sheets.length < 2) return null;

  return (
    <Select
      aria-label={`Sheet of ${file.path}`}
      value={sheets.includes(sheet) ? sheet : ""}
      choices={sheets}
      none="The sheet that fits"
      onChoose={onSheet}
    />
  );
}

interface FileRowProps extends SheetChoice {
  file: PageFile;
  problems: ShownProblem[];
}

function FileRow({ file, problems, ...choice }: FileRowProps): JSX.Element {
  const remove = (): void => {
    removeFile(file.path);
    if (problems.length > 0) draftJob.clear();
  };

  return (
    <li>
      <span class="path">{file.path}</span>
      <span class="hint">{size(file.contents.size)}</span>
      {mayHoldVariants(file) && <Sheets file={file} {...choice} />}
      <button class="remove" aria-label={`Remove ${file.path}`} onClick={remove}>
        Remove
      </button>
      <div role="alert">
        {problems.map((problem) => (
          <Problem problem={problem} />
        ))}
      </div>
    </li>
  );
}

/** The config in each zip that is a study's record, by the zip's path. */
function useStoredConfigs(): [string, string][] {
  const zips = files.value.map((file) => file.path).filter((path) => /\.zip$/i.test(path));
  const outcomes = useOutcomes<"stored">(zips.map((record) => ({ call: "stored", record })));
  if (outcomes.length !== zips.length) return [];

  return zips.flatMap((path, at) => (outcomes[at]?.value ? [[path, outcomes[at].value]] : []));
}

/** The sheet chosen in each workbook, by its path. */
type ChosenSheets = ReadonlyMap<string, string>;

function NextSteps({ sheets }: { sheets: ChosenSheets }): JSX.Element {
  const configs = files.value.filter(isConfig).slice(0, MOST_LISTED);
  const stored = useStoredConfigs();
  const isRecord = (path: string): boolean => stored.some(([record]) => record === path);
  const data = files.value
    .filter(mayHoldVariants)
    .filter(({ path }) => !isRecord(path))
    .map(({ path }) => ({ path, sheet: sheets.get(path) || null }));

  const hasStudy = config.value !== undefined;
  const hasOtherWay = hasStudy || configs.length + stored.length > 0;
  const opening = hasStudy ? undefined : "primary";
  return (
    <div class="buttons">
      {hasStudy && (
        <button class="primary" onClick={() => goTo("Cohort")}>
          Continue with your choices
        </button>
      )}
      {configs.map(({ path }) => (
        <button class={opening} onClick={() => openConfig(path)}>
          Open {path}
        </button>
      ))}
      {stored.map(([path, text]) => (
        <button class={opening} onClick={() => openStored(text)}>
          Open the config in {path}
        </button>
      ))}
      {data.length > 0 && (
        <button class={hasOtherWay ? undefined : "primary"} onClick={() => draftConfig(data)}>
          {hasOtherWay ? "Start a new study from these files" : "Read these files"}
        </button>
      )}
    </div>
  );
}

export function Files(): JSX.Element {
  const [sheets, setSheets] = useState<ChosenSheets>(new Map());
  const listed = files.value.slice(0, MOST_LISTED);
  const refusal = openRefusal.value ?? draftJob.outcome.value?.refusal;
  const problems = refusal?.problems ?? [];
  const ofNoFile = problems.filter((problem) => !listed.some((file) => concerns(problem, file)));

  const take = (added: PageFile[]): void => {
    addFiles(added);
    openRefusal.value = undefined;
    if (draftJob.outcome.value?.refusal) draftJob.clear();
  };

  return (
    <div class="narrow">
      <Title text="Show that your predictors work on your own variants">
        predval tests tools such as REVEL, and your PP3/BP4 rule, on variants that you have
        classified. It writes a validation record to sign, and a summary for clinicians.
      </Title>
      <DropZone
        prompt="Drop your classifications and the annotated file here, or a config or record with its files."
        takes="files"
        onFiles={take}
      />
      <p class="hint">
        Excel, CSV, TSV and VCF, also gzipped, from VEP, SnpEff, ANNOVAR, dbNSFP, OpenCRAVAT or
        ClinVar. The page takes up to a million variants, and files of up to 2 GB, or of any size
        with a tabix index. Beyond that, use predval’s command line.
      </p>

      <ul class="files" aria-label="Files">
        {listed.map((file) => (
          <FileRow
            key={file.path}
            file={file}
            problems={problems.filter((problem) => concerns(problem, file))}
            sheet={sheets.get(file.path) ?? ""}
            onSheet={(sheet) => setSheets(new Map(sheets).set(file.path, sheet))}
          />
        ))}
        {files.value.length > listed.length && (
          <li>…and {files.value.length - listed.length} more</li>
        )}
      </ul>
      <Refused refusal={refusal && { ...refusal, problems: ofNoFile }} />
      <NextSteps sheets={sheets} />
      <Working job={draftJob} />

      <h2>No files at hand?</h2>
      <p>The example is a made-up laboratory that validates its own rule, on simulated variants.</p>
      <button onClick={tryExample}>Try the example</button>
    </div>
  );
}
