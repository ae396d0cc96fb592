// Work that may take long: it shows its progress, and can be cancelled.

import { batch, signal } from "@preact/signals";
import { Engine, type Outcome } from "./engine";
import type { Call, PageFile, Progress, QuestionOf } from "./protocol";

/** An outcome can move a button, which must not happen between a press on it and the release. */
async function betweenClicks(): Promise<void> {
  if (!document.querySelector("button:active")) return;
  await new Promise((resolve) => {
    addEventListener("click", resolve, { once: true });
    setTimeout(resolve, 500);
  });
}

export class Job<C extends Call> {
  /** Set while it runs. */
  readonly progress = signal<Progress | undefined>();
  /** That of the last run to finish. */
  readonly outcome = signal<Outcome<C> | undefined>();
  private engine?: Engine;

  /** Takes the place of any run that has not finished, whose promise is never kept. */
  async start(question: QuestionOf<C> & { call: C }, files: PageFile[] = []): Promise<Outcome<C>> {
    this.cancel();
    this.progress.value = { step: "Starting" };

    const engine = (this.engine = new Engine());
    const outcome = await engine.ask<C>(question, files, (progress) => {
      this.progress.value = progress;
    });

    await betweenClicks();
    if (engine !== this.engine) return new Promise(() => {});

    batch(() => {
      this.cancel();
      this.outcome.value = outcome;
    });
    return outcome;
  }

  cancel(): void {
    this.engine?.stop();
    this.engine = undefined;
    this.progress.value = undefined;
  }

  /** Cancels it, and forgets its last outcome. */
  clear(): void {
    this.cancel();
    this.outcome.value = undefined;
  }
}
