// What a call found, as the library words it.

import type { JSX } from "preact";
import type { ShownPassage } from "predval";
import { sentence } from "./Problem";

type Table = Extract<ShownPassage, { kind: "table" }>;

function FindingsTable({ table }: { table: Table }): JSX.Element {
  const kind = (column: number): string | undefined =>
    table.numeric.includes(column) ? "numeric" : undefined;
  const titles = table.titles.map((title, column) =>
    title ? <th class={kind(column)}>{sentence(title)}</th> : <td />,
  );

  return (
    <div class="scroll" tabIndex={0}>
      <table>
        {titles.length > 0 && (
          <thead>
            <tr>{titles}</tr>
          </thead>
        )}
        <tbody>
          {table.rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={kind(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Warning({ text }: { text: string }): JSX.Element {
  return (
    <p class="callout doubtful">
      <strong>Warning.</strong> {text}
    </p>
  );
}

/** The library sets a command between backticks. */
function withCommands(text: string): (JSX.Element | string)[] {
  return text.split(/`(predval [a-z]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part));
}

function Passage({ passage }: { passage: ShownPassage }): JSX.Element {
  switch (passage.kind) {
    case "heading":
      return <p class="subject">{passage.text}</p>;
    case "line":
      return <p class="line">{withCommands(passage.text)}</p>;
    case "note":
      return <p class="line hint">{passage.text}</p>;
    case "warning":
      return <Warning text={passage.text} />;
    case "table":
      return <FindingsTable table={passage} />;
  }
}

export function Findings({ passages }: { passages: ShownPassage[] }): JSX.Element {
  return (
    <div class="findings">
      {passages.map((passage) => (
        <Passage passage={passage} />
      ))}
    </div>
  );
}
