// The config's text, for all that the form does not cover.

import type { JSX } from "preact";
import { PRIVATE } from "../form/Field";
import { useTyping } from "../form/typed";
import { config, replaceText } from "../state/config";
import { showsText } from "../state/navigation";
import { Title } from "../view/Title";

const ID = "config-text";

/** Selects a line of the text, counted from 1. */
export function selectLine(line: number): void {
  const area = document.getElementById(ID) as HTMLTextAreaElement;
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);

  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

export function ConfigText(): JSX.Element {
  const typing = useTyping(config.value?.text ?? "", (text) => replaceText(text));
  return (
    <>
      <Title text="The config">
        This text is the whole study. The form edits it, and it runs on the command line to the same
        results. A change is checked when you leave the box.
      </Title>
      <textarea id={ID} aria-label="The config’s text" wrap="off" {...typing} {...PRIVATE} />
      <div class="buttons">
        <button class="primary" onClick={() => (showsText.value = false)}>
          Back to the form
        </button>
      </div>
    </>
  );
}
