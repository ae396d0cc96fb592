// The four steps of a study.

import type { JSX } from "preact";
import { canUndo, config, outline, undo } from "../state/config";
import { goTo, showsText, step, STEPS } from "../state/navigation";
import { saveConfig } from "../state/saving";
import { CheckPanel, PanelLink } from "./CheckPanel";
import { Cohort } from "./cohort/Cohort";
import { ConfigText } from "./ConfigText";
import { Files } from "./Files";
import { Plan } from "./plan/Plan";
import { Report } from "./Report";

function Steps(): JSX.Element {
  return (
    <div class="toolbar">
      <nav class="steps" aria-label="Steps">
        {STEPS.map((name, position) => (
          <button
            aria-current={step.value === name && "step"}
            disabled={position > 0 && !config.value}
            onClick={() => goTo(name)}
          >
            <span class="number">{position + 1}</span> {name}
          </button>
        ))}
      </nav>
      {config.value && (
        <div class="buttons">
          {(step.value === "Cohort" || step.value === "Plan") && <PanelLink />}
          <button disabled={!canUndo.value} onClick={undo}>
            Undo
          </button>
          <button
            aria-pressed={showsText.value}
            onClick={() => (showsText.value = !showsText.value)}
          >
            Edit as text
          </button>
          <button onClick={saveConfig}>Save the config</button>
        </div>
      )}
    </div>
  );
}

function Screen(): JSX.Element {
  if (step.value === "Files" && !showsText.value) return <Files />;

  // A form cannot show text that is not TOML.
  const needsText = showsText.value || outline.value?.values === null;
  if (step.value === "Report" && !needsText) return <Report />;

  const Form = needsText ? ConfigText : step.value === "Cohort" ? Cohort : Plan;
  return (
    <div class="with-panel">
      <div>
        <Form />
      </div>
      <CheckPanel showsFlows={Form !== Plan} />
    </div>
  );
}

export function Study(): JSX.Element {
  return (
    <>
      <Steps />
      <Screen />
    </>
  );
}
