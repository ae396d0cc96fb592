// Questions about the files that a form asks as it is drawn. Each is asked once.

import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Engine, type Outcome } from "../engine/engine";
import type { Call, PageFile, QuestionOf } from "../engine/protocol";
import { files } from "./files";

class Lookup {
  private readonly engine = new Engine();
  private readonly outcomes = new Map<string, Promise<unknown>>();

  constructor(private readonly files: PageFile[]) {}

  ask<C extends Call>(question: QuestionOf<C> & { call: C }): Promise<Outcome<C>> {
    const key = JSON.stringify(question);
    if (!this.outcomes.has(key)) {
      this.outcomes.set(key, this.engine.ask<C>(question, this.files));
    }
    return this.outcomes.get(key) as Promise<Outcome<C>>;
  }

  stop(): void {
    this.engine.stop();
  }
}

let latest: Lookup | undefined;

/** Answers hold only for the files that they were given for. */
const lookup = computed<Lookup>(() => {
  latest?.stop();
  latest = new Lookup(files.value);
  return latest;
});

/** The outcome of each question. Those of earlier questions stand until the new ones arrive. */
export function useOutcomes<C extends Call>(
  questions: (QuestionOf<C> & { call: C })[],
): Outcome<C>[] {
  const [outcomes, setOutcomes] = useState<Outcome<C>[]>([]);
  const current = lookup.value;

  useEffect(() => {
    let isWanted = true;
    const asked = Promise.all(questions.map((question) => current.ask<C>(question)));
    void asked.then((arrived) => isWanted && setOutcomes(arrived));
    return () => {
      isWanted = false;
    };
  }, [current, JSON.stringify(questions)]);
  return outcomes;
}
