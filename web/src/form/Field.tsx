// What every field has: a label, a hint, and the problems of its setting.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { FILL_IN, keyOf, outline, valueAt, type Path } from "../state/config";
import { sentence } from "../view/Problem";
import { ProblemsAt, problemsAt } from "./ProblemsAt";

export interface FieldProps {
  path: Path;
  label: string;
  hint?: string;
  /** Two columns, or a whole row. */
  width?: "double" | "whole";
}

/** What ties a control to its label, hint and problems. */
export interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

/** A browser must neither remember what is typed, nor send it away to check its spelling. */
export const PRIVATE = { autocomplete: "off", spellcheck: false } as const;

interface FrameProps extends FieldProps {
  children: (control: ControlProps) => ComponentChildren;
}

export function Field({ path, label, hint, width, children }: FrameProps): JSX.Element {
  const id = useId();
  const key = keyOf(path);
  const isInvalid = problemsAt(key).length > 0;

  // A draft explains each blank in the comment beside it.
  const comment = valueAt(path) === FILL_IN ? outline.value?.comments[key] : undefined;
  return (
    <div class={width ? `field ${width}` : "field"}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-hint ${id}-problems`, "aria-invalid": isInvalid })}
      <p id={`${id}-hint`} class="hint">
        {comment ? sentence(comment) : hint}
      </p>
      <ProblemsAt id={`${id}-problems`} spot={key} />
    </div>
  );
}
