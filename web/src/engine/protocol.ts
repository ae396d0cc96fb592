// What passes between the page and a worker.

import type { Answer, Question, Reply } from "predval";

export type Call = Question["call"];
export type QuestionOf<C extends Call> = Extract<Question, { call: C }>;
export type ValueOf<C extends Call> = Extract<Reply, { call: C }>["value"];

/** A file, under the path by which the library is to know it. */
export interface PageFile {
  path: string;
  contents: Blob;
}

export type ToWorker =
  | { kind: "compile"; packed: Blob }
  | { kind: "ask"; module: WebAssembly.Module; question: Question; files: PageFile[] };

export interface Progress {
  step: string;
  share?: number;
}

export type FromWorker =
  | { kind: "compiled"; module: WebAssembly.Module }
  | { kind: "progress"; progress: Progress }
  | { kind: "answer"; answer: Answer; delivered: PageFile[] }
  | { kind: "crash"; cause: string; isFault: boolean };
