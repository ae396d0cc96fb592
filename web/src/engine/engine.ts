// Puts questions to the library, in a worker.

import type { Refusal } from "predval";
import type {
  Call,
  FromWorker,
  PageFile,
  Progress,
  QuestionOf,
  ToWorker,
  ValueOf,
} from "./protocol";

/** What a call gave, or all that stopped it. */
export type Outcome<C extends Call> =
  | { value: ValueOf<C>; delivered: PageFile[]; refusal?: undefined }
  | { value?: undefined; refusal: Refusal };

type LastMessage = Exclude<FromWorker, { kind: "progress" }>;

/** Text that the build put into the page. */
export function held(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

/** A problem that the page itself finds. `cause` is for whoever is asked to help. */
function refusal(message: string, fix: string, cause: string): Refusal {
  const unknown = { place: null, key: null, line: null, file: null, dataset: null };
  return { problems: [{ ...unknown, message, fix: `${fix} (${cause})` }], unlisted: 0 };
}

const workerUrl = URL.createObjectURL(new Blob([held("worker")], { type: "text/javascript" }));

function exchange(
  worker: Worker,
  message: ToWorker,
  onProgress?: (progress: Progress) => void,
): Promise<LastMessage> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      data.kind === "progress" ? onProgress?.(data.progress) : resolve(data);
    worker.onerror = (event: ErrorEvent) => {
      event.preventDefault();
      resolve({ kind: "crash", cause: event.message, isFault: false });
    };
    worker.postMessage(message);
  });
}

/** Compiles the module once, for all workers. Gives the cause if this browser cannot. */
async function compile(): Promise<WebAssembly.Module | string> {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  try {
    const worker = new Worker(workerUrl);
    const last = await exchange(worker, { kind: "compile", packed: new Blob([held("module")]) });
    worker.terminate();
    return last.kind === "compiled" ? last.module : last.kind === "crash" ? last.cause : "";
  } catch (error) {
    return String(error);
  }
}

const compiled = compile();

function cannotStart(cause: string): Refusal {
  return refusal(
    "predval cannot start in this browser",
    "open a whole copy of this file in a current Edge, Chrome or Firefox that allows WebAssembly",
    cause,
  );
}

function crashed(cause: string, isFault: boolean): Refusal {
  return isFault
    ? refusal(
        "this is a fault in predval, not in your input",
        "your choices are kept; please report it",
        cause,
      )
    : refusal(
        "the work stopped, most likely for lack of memory",
        "your choices are kept. Close other tabs and try again, " +
          "or save the config and run it with predval's command line",
        cause,
      );
}

/** One worker, which takes its questions in turn. */
export class Engine {
  private worker?: Worker;
  private turn: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  ask<C extends Call>(
    question: QuestionOf<C> & { call: C },
    files: PageFile[] = [],
    onProgress?: (progress: Progress) => void,
  ): Promise<Outcome<C>> {
    const outcome = this.turn.then(() => this.put<C>(question, files, onProgress));
    this.turn = outcome;
    return outcome;
  }

  /** Ends the work at once, and frees its memory. What was asked is never answered. */
  stop(): void {
    this.isStopped = true;
    this.worker?.terminate();
  }

  private async put<C extends Call>(
    question: QuestionOf<C>,
    files: PageFile[],
    onProgress?: (progress: Progress) => void,
  ): Promise<Outcome<C>> {
    const module = await compiled;
    if (this.isStopped) return new Promise(() => {});
    if (typeof module === "string") return { refusal: cannotStart(module) };

    this.worker ??= new Worker(workerUrl);
    const last = await exchange(this.worker, { kind: "ask", module, question, files }, onProgress);
    if (last.kind === "answer") {
      return "done" in last.answer
        ? ({ value: last.answer.done.value, delivered: last.delivered } as Outcome<C>)
        : { refusal: last.answer.refused };
    }

    // A module that has stopped midway cannot be trusted again.
    this.worker.terminate();
    this.worker = undefined;
    return {
      refusal: last.kind === "crash" ? crashed(last.cause, last.isFault) : crashed("", true),
    };
  }
}

/** For questions that take a moment at most. */
export const quickEngine = new Engine();
