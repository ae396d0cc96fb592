// Starts the page.

import { render } from "preact";
import { App } from "./App";
import { compareJob } from "./records/Compare";
import { isStudyUnsaved, isUnsaved } from "./state/saving";
import { startStudy } from "./state/study";

// A file that misses its target would be opened in place of the page.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event: DragEvent) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

addEventListener("beforeunload", (event: BeforeUnloadEvent) => {
  const isTyping = document.activeElement?.matches("input[type=text], textarea");
  if (isTyping || isStudyUnsaved.value || isUnsaved(compareJob.outcome.value?.value)) {
    event.preventDefault();
  }
});

render(<App />, document.getElementById("page")!);
void startStudy();
