// A job's progress, and the way to cancel it.

import type { JSX } from "preact";
import type { Job } from "../engine/job";
import type { Call } from "../engine/protocol";

export function Working<C extends Call>({ job }: { job: Job<C> }): JSX.Element | null {
  const progress = job.progress.value;
  if (!progress) return null;

  return (
    <div class="working">
      <progress key={progress.share === undefined} value={progress.share} aria-label="Progress" />
      <span role="status">{progress.step}…</span>
      <button onClick={() => job.cancel()}>Cancel</button>
    </div>
  );
}
