// The expert panels' rules, to read and then adopt.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { quickEngine, type Outcome } from "../../engine/engine";
import { PRIVATE } from "../../form/Field";
import { edit } from "../../state/config";
import { draftJob } from "../../state/study";
import { Warning } from "../../view/Findings";
import { Refused } from "../../view/Problem";

export function PanelRules(): JSX.Element {
  const id = useId();
  const [genes, setGenes] = useState(draftJob.outcome.value?.value?.panelGenes.join(" ") ?? "");
  const [outcome, setOutcome] = useState<Outcome<"panels">>();
  const rules = outcome?.value;

  const find = async (): Promise<void> =>
    setOutcome(await quickEngine.ask({ call: "panels", genes }));
  const adopt = async (text: string): Promise<void> => {
    setOutcome(undefined);
    await edit({ action: "extend", text });
  };

  return (
    <details>
      <summary>Start from the rules of ClinGen’s expert panels</summary>
      <div class="field">
        <label for={id}>Genes to look up</label>
        <div class="beside">
          <input
            id={id}
            type="text"
            value={genes}
            onInput={(event) => setGenes(event.currentTarget.value)}
            {...PRIVATE}
          />
          <button onClick={find}>Show their rules</button>
        </div>
      </div>
      <Refused refusal={outcome?.refusal} />
      {rules?.warnings.map((warning) => (
        <Warning text={warning} />
      ))}
      {rules && <pre>{rules.text}</pre>}
      {rules && /^\[\[policy]]/m.test(rules.text) && (
        <button onClick={() => adopt(rules.text)}>Add these as a policy</button>
      )}
    </details>
  );
}
