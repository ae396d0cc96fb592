// A file that the config names: how it is opened, and its first rows.

import type { ComponentChildren, JSX } from "preact";
import type { FileTop } from "predval";
import { ChoiceField, FileField, named } from "../../form/chosen";
import { Fields } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import { configFolder, textAt, valueAt, type Path } from "../../state/config";
import { baseName } from "../../state/files";
import { useOutcomes } from "../../state/lookup";
import { namedColumns, usePreviews } from "../../state/previews";

/** An annotator's file may have hundreds. */
const MOST_COLUMNS = 80;
const MOST_LETTERS = 60;

const ENCODINGS = named({
  "windows-1252": "Western European (Windows)",
  "windows-1250": "Central European (Windows)",
  macintosh: "Western European (Mac)",
});

function brief(cell: string): string {
  return cell.length > MOST_LETTERS ? `${cell.slice(0, MOST_LETTERS)}…` : cell;
}

function FirstRows({
  top,
  file,
  used,
}: {
  top: FileTop;
  file: string;
  used: string[];
}): JSX.Element {
  const columns = top.columns
    .map(({ name }, position) => ({
      name,
      position,
      kind: used.includes(name) ? "used" : undefined,
    }))
    .filter(({ position, kind }) => position < MOST_COLUMNS || kind);
  const hidden = top.columns.length - columns.length;

  return (
    <>
      <div class="scroll preview" role="group" aria-label={`First rows of ${file}`} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, kind }) => (name ? <th class={kind}>{name}</th> : <td />))}
            </tr>
          </thead>
          <tbody>
            {top.rows.map((row) => (
              <tr>
                {columns.map(({ position, kind }) => (
                  <td class={kind}>{brief(row[position] ?? "")}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hidden > 0 && <p class="hint">{hidden} more columns are not shown, and can be chosen.</p>}
    </>
  );
}

interface DataFileProps {
  /** The table of the config that names it. */
  path: Path;
  /** Further fields. */
  children?: ComponentChildren;
}

export function DataFile({ path, children }: DataFileProps): JSX.Element {
  const file = textAt([...path, "path"]);
  const top = usePreviews([path])[0]?.value;
  const [listing] = useOutcomes<"sheets">([{ call: "sheets", path: configFolder.value + file }]);
  const sheets = listing?.value ?? [];
  const states = (key: string): boolean => valueAt([...path, key]) !== undefined;

  return (
    <>
      <Fields>
        <FileField path={[...path, "path"]} label="File" width="double" />
        {(sheets.length > 0 || states("sheet")) && (
          <ChoiceField
            path={[...path, "sheet"]}
            label="Sheet"
            choices={sheets}
            none="The one that fits"
          />
        )}
        {(sheets.length === 0 || states("encoding")) && (
          <ChoiceField
            path={[...path, "encoding"]}
            label="Encoding"
            choices={ENCODINGS}
            none="Unicode"
          />
        )}
        <ChoiceField
          path={[...path, "build"]}
          label="Genome build"
          choices={["GRCh37", "GRCh38"]}
          none="Not stated"
        />
        {children}
      </Fields>
      <ProblemsAt spot={`file:${baseName(file)}`} />
      {top && <FirstRows top={top} file={file} used={namedColumns(path)} />}
    </>
  );
}
