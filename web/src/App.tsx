// The frame around every screen.

import type { JSX } from "preact";
import { held } from "./engine/engine";
import { Compare } from "./records/Compare";
import { Verify } from "./records/Verify";
import { task, TASKS } from "./state/navigation";
import { startRefusal, terms } from "./state/study";
import { Study } from "./study/Study";
import { Refused } from "./view/Problem";

const SCREENS = { Study, Compare, Verify };

export function App(): JSX.Element {
  const Screen = SCREENS[task.value];
  return (
    <>
      <header>
        <span class="name">predval</span>
        <nav class="tabs" aria-label="Tasks">
          {TASKS.map((name) => (
            <button aria-current={task.value === name} onClick={() => (task.value = name)}>
              {name}
            </button>
          ))}
        </nav>
        <span class="hint">Your files stay on this computer.</span>
      </header>
      <main>
        <Refused refusal={startRefusal.value} />
        <Screen />
      </main>
      <footer>
        <p>{terms.value?.software ?? "predval is starting…"}</p>
        <details>
          <summary>Licences</summary>
          <pre>{held("licences")}</pre>
        </details>
      </footer>
    </>
  );
}
