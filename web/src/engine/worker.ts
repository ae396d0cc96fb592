// Runs the library away from the page's thread, and reads its files for it.

import { answer, initSync, type Answer, type Request } from "predval";
import type { FromWorker, PageFile, ToWorker } from "./protocol";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

let files: PageFile[] = [];
let delivered: PageFile[] = [];
let panic: string | undefined;

function post(message: FromWorker): void {
  postMessage(message);
}

/** The functions that `desk.rs` imports. */
const desk = {
  read(file: number, start: number, length: number): Uint8Array {
    const slice = files[file]!.contents.slice(start, start + length);
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
  },
  deliver(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    delivered.push({ path, contents: new Blob([bytes]) });
  },
  progress(step: string, share?: number): void {
    post({ kind: "progress", progress: { step, share } });
  },
  fault(message: string): void {
    panic = message;
  },
};
Object.assign(globalThis, { desk });

/** The page holds the module gzipped, in base64. */
async function compile(packed: Blob): Promise<WebAssembly.Module> {
  const binary = atob(await packed.text());
  const gzipped = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) {
    gzipped[at] = binary.charCodeAt(at);
  }

  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

async function reply(message: ToWorker): Promise<FromWorker> {
  if (message.kind === "compile") {
    return { kind: "compiled", module: await compile(message.packed) };
  }

  initSync({ module: message.module });
  files = message.files;
  delivered = [];

  const request: Request = {
    question: message.question,
    files: files.map(({ path, contents }) => ({ path, size: contents.size })),
  };
  const answered = JSON.parse(answer(JSON.stringify(request))) as Answer;
  return { kind: "answer", answer: answered, delivered };
}

addEventListener("message", (event: MessageEvent<ToWorker>) => {
  reply(event.data).then(post, (error: unknown) => {
    // A panic has a message. A lack of memory has none, unless a list could not grow.
    const isFault = panic !== undefined && !/alloc|capacity overflow/.test(panic);
    post({ kind: "crash", cause: panic ?? String(error), isFault });
  });
});
