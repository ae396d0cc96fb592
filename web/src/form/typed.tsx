// Fields that are typed into. Each changes the config when it is left.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Edit, Setting } from "predval";
import { edit, editWith, FILL_IN, remove, set, textAt, wordsAt, type Path } from "../state/config";
import { carried, type NameKind } from "../state/renames";
import { Field, PRIVATE, type FieldProps } from "./Field";

interface Typing {
  value: string;
  onInput: (event: Event) => void;
  onChange: (event: Event) => void;
}

/** Shows what is being typed until the config has taken it, and `stored` at other times. */
export function useTyping(stored: string, commit: (typed: string) => Promise<void>): Typing {
  const [typed, setTyped] = useState<string>();
  const textOf = (event: Event): string => (event.currentTarget as HTMLInputElement).value;

  return {
    value: typed ?? stored,
    onInput: (event) => setTyped(textOf(event)),
    onChange: (event) => {
      const text = textOf(event);
      void commit(text).then(() => setTyped((latest) => (latest === text ? undefined : latest)));
    },
  };
}

interface TypedProps extends FieldProps {
  placeholder?: string;
  /** Whether an empty field is still to be filled in. If not, its key is left out. */
  required?: boolean;
}

function emptied(path: Path, required: boolean | undefined): Edit {
  return required ? set(path, FILL_IN) : remove(path);
}

type Kind = "line" | "paragraph" | "number" | "date";

function settingOf(kind: Kind, text: string): Setting {
  if (kind === "number") return { number: text };
  return kind === "date" ? { date: text } : { text };
}

export function TextField(props: TypedProps & { kind?: Kind }): JSX.Element {
  const { path, placeholder, required, kind = "line" } = props;
  const typing = useTyping(textAt(path), (typed) => {
    const text = typed.trim();
    return edit(
      text ? { action: "set", path, value: settingOf(kind, text) } : emptied(path, required),
    );
  });

  return (
    <Field width={kind === "paragraph" ? "whole" : undefined} {...props}>
      {(control) =>
        kind === "paragraph" ? (
          <textarea rows={3} placeholder={placeholder} {...control} {...typing} {...PRIVATE} />
        ) : (
          <input
            type="text"
            placeholder={kind === "date" ? "YYYY-MM-DD" : placeholder}
            {...control}
            {...typing}
            {...PRIVATE}
          />
        )
      }
    </Field>
  );
}

/** The name of an entry, which the settings that use it follow. */
export function NameField(props: TypedProps & { of: NameKind }): JSX.Element {
  const { path, placeholder, of } = props;
  const typing = useTyping(textAt(path), (typed) => {
    const name = typed.trim();
    if (!name) return edit(set(path, FILL_IN));
    return editWith(() => [set(path, name), ...carried(of, textAt(path), name)]);
  });

  return (
    <Field {...props}>
      {(control) => (
        <input type="text" placeholder={placeholder} {...control} {...typing} {...PRIVATE} />
      )}
    </Field>
  );
}

/** What sets apart the words of a list. Only a list on lines can have a comma within a word. */
const SEPARATORS = { lines: /\n/, commas: /[,;]/, spaces: /[\s,;]/ };

export function ListField(props: TypedProps & { apart: keyof typeof SEPARATORS }): JSX.Element {
  const { path, placeholder, required, apart } = props;
  const typing = useTyping(wordsAt(path).join(apart === "lines" ? "\n" : ", "), (typed) => {
    const pieces = typed.split(SEPARATORS[apart]).map((word) => word.trim());
    const words = pieces.filter(Boolean);
    if (words.length > 0) return edit(set(path, words));
    return edit(required ? set(path, [FILL_IN]) : remove(path));
  });

  return (
    <Field {...props}>
      {(control) =>
        apart === "lines" ? (
          <textarea rows={2} placeholder={placeholder} {...control} {...typing} {...PRIVATE} />
        ) : (
          <input type="text" placeholder={placeholder} {...control} {...typing} {...PRIVATE} />
        )
      }
    </Field>
  );
}
