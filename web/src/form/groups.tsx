// Fields in groups: a section, one entry of a list, and those that are seldom needed.

import type { ComponentChildren, JSX } from "preact";
import type { Edit } from "predval";
import { edit, keyOf, remove, type Path } from "../state/config";
import { ProblemsAt } from "./ProblemsAt";

interface GroupProps {
  title: string;
  children: ComponentChildren;
}

interface SectionProps extends GroupProps {
  /** What it is for. */
  about?: string;
  /** The key whose problems it shows, unless a field in it does. */
  path?: Path;
}

export function Section({ title, about, path, children }: SectionProps): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {about && <p class="hint">{about}</p>}
      {path && <ProblemsAt spot={keyOf(path)} />}
      {children}
    </section>
  );
}

/** The same, within a section. */
export function Part({ title, about, path, children }: SectionProps): JSX.Element {
  return (
    <div role="group" aria-label={title}>
      <h3>{title}</h3>
      {about && <p class="hint">{about}</p>}
      {path && <ProblemsAt spot={keyOf(path)} />}
      {children}
    </div>
  );
}

/** The focus would be lost with a button that removes itself, so it goes to the group around. */
export function RemoveButton({ path, what }: { path: Path; what: string }): JSX.Element {
  const removeIt = ({ currentTarget }: Event): void => {
    const entry = (currentTarget as HTMLElement).closest("fieldset, section");
    const around = entry?.parentElement?.closest<HTMLElement>("fieldset, section, main");
    around?.setAttribute("tabindex", "-1");
    around?.focus({ preventScroll: true });
    void edit(remove(path));
  };

  return (
    <button class="remove" aria-label={`Remove ${what}`} onClick={removeIt}>
      Remove
    </button>
  );
}

export function Entry({ title, path, children }: GroupProps & { path: Path }): JSX.Element {
  return (
    <fieldset>
      <legend>{title}</legend>
      <RemoveButton path={path} what={title} />
      <ProblemsAt spot={keyOf(path)} />
      {children}
    </fieldset>
  );
}

export function Fields({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="fields">{children}</div>;
}

export function More({ title, children }: GroupProps): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      <Fields>{children}</Fields>
    </details>
  );
}

export function EditButton(props: { edits: Edit[]; children: ComponentChildren }): JSX.Element {
  return <button onClick={() => edit(...props.edits)}>{props.children}</button>;
}

/** The number by which a person knows an entry of a list. */
export function numberOf(entry: Path): number {
  return Number(entry.at(-1)) + 1;
}
