// What the check says of the study as it stands.

import type { JSX } from "preact";
import type { ShownProblem } from "predval";
import { reveal, spotOf } from "../form/ProblemsAt";
import { isBlank, outline } from "../state/config";
import { goTo, showsText, step, type Step } from "../state/navigation";
import { check, checked, checkJob, isCheckCurrent, studyRefusal } from "../state/study";
import { Findings, Warning } from "../view/Findings";
import { Problem, sentence } from "../view/Problem";
import { Working } from "../view/Working";
import { selectLine } from "./ConfigText";

const CONCLUSIONS = /^report\.(status|date|fitness|action|change_decision)\b/;

function stepOf({ key }: ShownProblem): Step {
  if (!key || key.startsWith("dataset")) return "Cohort";
  return CONCLUSIONS.test(key) ? "Report" : "Plan";
}

function afterDrawing(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

function isTextOnShow(): boolean {
  return showsText.value || outline.value?.values === null;
}

/** Goes to the problem's field or, if the form has none, to its line of the text. */
async function show(problem: ShownProblem): Promise<void> {
  if (!isTextOnShow() || !problem.line) {
    goTo(stepOf(problem));
    await afterDrawing();
    if (spotOf(problem) || !problem.line) return reveal(problem);
  }

  showsText.value = true;
  await afterDrawing();
  selectLine(problem.line);
}

/** Such as "dataset 1, label" for `dataset[0].label`. */
function settingName(key: string): string {
  const counted = key.replace(/\[(\d+)]/g, (_, position: string) => ` ${Number(position) + 1}`);
  return counted.replaceAll(".", ", ").replaceAll("_", " ");
}

/** In brief if it is beside its field, and in full if not. */
function ListedProblem({ problem }: { problem: ShownProblem }): JSX.Element {
  const isElsewhere = stepOf(problem) !== step.value && !isTextOnShow();
  const brief = isBlank(problem)
    ? `To fill in: ${settingName(spotOf(problem) ?? problem.key!)}`
    : sentence(problem.message);

  return (
    <li>
      {spotOf(problem) || (isBlank(problem) && isElsewhere) ? (
        <p class="problem">{brief}</p>
      ) : (
        <Problem problem={problem} />
      )}
      {(problem.line || problem.file || problem.dataset || problem.key) && (
        <button class="link" onClick={() => show(problem)}>
          {isElsewhere ? `Show in ${stepOf(problem)}` : "Show"}
        </button>
      )}
    </li>
  );
}

export function ProblemList(): JSX.Element | null {
  const refusal = studyRefusal.value;
  if (!refusal) return null;

  return (
    <ul class="to-mend">
      {refusal.problems.map((problem) => (
        <ListedProblem problem={problem} />
      ))}
      {refusal.unlisted > 0 && <li>…and {refusal.unlisted} more like these.</li>}
    </ul>
  );
}

function status(): string {
  if (checkJob.progress.value) return "Checking…";
  if (!isCheckCurrent.value) return "Not checked since the last change";

  const refusal = studyRefusal.value;
  const count = refusal ? refusal.problems.length + refusal.unlisted : 0;
  return count === 0 ? "No problems" : count === 1 ? "1 problem" : `${count} problems`;
}

/** On a narrow screen the panel is below the form, so this stands for it. */
export function PanelLink(): JSX.Element {
  const goToPanel = (): void => document.querySelector<HTMLElement>(".panel")?.focus();
  return (
    <button class="link to-panel" onClick={goToPanel}>
      {status()}
    </button>
  );
}

export function CheckPanel({ showsFlows }: { showsFlows: boolean }): JSX.Element {
  const isIdle = !checkJob.progress.value;
  return (
    <section class="panel" aria-label="Check" aria-busy={!isCheckCurrent.value} tabIndex={0}>
      <h2 aria-live="polite">{status()}</h2>
      <Working job={checkJob} />
      <div class={isCheckCurrent.value ? undefined : "outdated"}>
        <ProblemList />
        {checked.value?.warnings.map((warning) => (
          <Warning text={warning} />
        ))}
        {checked.value && (
          <Findings passages={showsFlows ? checked.value.flows : checked.value.plan} />
        )}
      </div>
      {isIdle && (!isCheckCurrent.value || studyRefusal.value) && (
        <button onClick={check}>Check again</button>
      )}
    </section>
  );
}
