// Problems, in the command line's words.

import type { JSX } from "preact";
import type { Refusal, ShownProblem } from "predval";

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function Problem({ problem }: { problem: ShownProblem }): JSX.Element {
  return (
    <div class="problem">
      <strong>{sentence(problem.message)}</strong>
      {problem.place && <span>At: {problem.place}</span>}
      {problem.fix && <span>Fix: {problem.fix}</span>}
    </div>
  );
}

/** All that stopped a call, if anything did. */
export function Refused({ refusal }: { refusal: Refusal | undefined }): JSX.Element {
  return (
    <div role="alert">
      {refusal?.problems.map((problem) => (
        <Problem problem={problem} />
      ))}
      {refusal && refusal.unlisted > 0 && <p>…and {refusal.unlisted} more like these.</p>}
    </div>
  );
}
