// A record that has just been made: its downloads, and its documents in a sandboxed frame.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NewRecord } from "predval";
import type { PageFile } from "../engine/protocol";
import { download, markSaved } from "../state/saving";
import { today } from "../state/study";

function documentName(path: string): string {
  return path.startsWith("summary") ? "summary for clinicians" : "report";
}

interface DownloadsProps {
  record: NewRecord;
  delivered: PageFile[];
  /** Starts the name of each file, such as "validation". */
  kind: string;
  onSaved?: () => void;
}

export function Downloads({ record, delivered, kind, onSaved }: DownloadsProps): JSX.Element {
  // The checksum tells apart the records of one day, and ties each PDF to its own.
  const stem = `${kind}-${today()}-${record.checksum.slice(0, 8)}`;
  const zip = delivered.find((file) => file.path === record.zip)!;
  const pdfs = delivered.filter((file) => file.path.endsWith(".pdf"));

  const saveRecord = (): void => {
    download(`${stem}.zip`, zip.contents);
    markSaved(record);
    onSaved?.();
  };

  return (
    <>
      <div class="buttons">
        <button class="primary" onClick={saveRecord}>
          Download the record
        </button>
        {pdfs.map((pdf) => (
          <button onClick={() => download(`${stem}-${pdf.path}`, pdf.contents)}>
            PDF of the {documentName(pdf.path)}
          </button>
        ))}
      </div>
      <p class="hint">
        The record is a zip of the documents, the tables and all that is needed to verify them. Keep
        it whole, and note its checksum somewhere else: <code>{record.checksum}</code>
      </p>
    </>
  );
}

/** In a frame, a link to a section would otherwise lead to the page around it. */
function withOwnBase(html: string): string {
  return html.replace("<head>", '<head><base href="about:srcdoc">');
}

function Frame({ page }: { page: PageFile }): JSX.Element | null {
  const [html, setHtml] = useState<string>();
  useEffect(() => void page.contents.text().then(withOwnBase).then(setHtml), [page]);

  return html ? (
    <iframe
      key={html}
      srcdoc={html}
      title={`The ${documentName(page.path)}`}
      sandbox="allow-scripts allow-downloads allow-modals"
    />
  ) : null;
}

export function Documents({ delivered }: { delivered: PageFile[] }): JSX.Element {
  const pages = delivered.filter((file) => file.path.endsWith(".html"));
  const [chosen, setChosen] = useState<string>();
  const page = pages.find((file) => file.path === chosen) ?? pages[0];

  return (
    <>
      <div class="tabs" role="group" aria-label="Document">
        {pages.map((file) => (
          <button aria-pressed={file === page} onClick={() => setChosen(file.path)}>
            The {documentName(file.path)}
          </button>
        ))}
      </div>
      {page && <Frame page={page} />}
    </>
  );
}

interface VerdictProps {
  passes: boolean;
  children: string;
}

export function Verdict({ passes, children }: VerdictProps): JSX.Element {
  return (
    <p class={passes ? "callout good" : "callout bad"} role="status">
      <strong>{children}</strong>
    </p>
  );
}
