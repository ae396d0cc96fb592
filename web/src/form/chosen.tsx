// Fields whose values are chosen.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Edit, Term } from "predval";
import {
  configFolder,
  edit,
  editWith,
  FILL_IN,
  keyOf,
  remove,
  set,
  textAt,
  valueAt,
  wordsAt,
  type Path,
  type Plain,
} from "../state/config";
import { addFiles, files, isConfig } from "../state/files";
import { carriedToColumns } from "../state/renames";
import { Picker } from "../view/DropZone";
import { Field, type ControlProps, type FieldProps } from "./Field";
import { ProblemsAt } from "./ProblemsAt";

export type Choices = (Term | string)[];

/** Choices from their values, each with its name. */
export function named(names: Record<string, string>): Term[] {
  return Object.entries(names).map(([value, name]) => ({ value, name }));
}

interface SelectProps extends Partial<ControlProps> {
  "aria-label"?: string;
  value: string;
  choices: Choices;
  /** The name of having chosen nothing, if that is allowed. */
  none?: string;
  /** Whether a choice is awaited, if only that of nothing. */
  isBlank?: boolean;
  onChoose: (value: string) => Promise<void> | void;
}

export function Select(props: SelectProps): JSX.Element {
  const { value, choices, none, isBlank, onChoose, ...control } = props;
  const awaitsChoice = isBlank || (value === "" && none === undefined);

  const [chosen, setChosen] = useState<string>();
  const choose = async (event: Event): Promise<void> => {
    const next = (event.currentTarget as HTMLSelectElement).value;
    setChosen(next);
    await onChoose(next);
    setChosen((latest) => (latest === next ? undefined : latest));
  };

  const terms = choices.map((it) => (typeof it === "string" ? { value: it, name: it } : it));
  // The config may state what the list does not offer, and the field must still show it.
  const isOffered = value === "" || terms.some((term) => term.value === value);
  return (
    <select value={chosen ?? (awaitsChoice ? FILL_IN : value)} onChange={choose} {...control}>
      {awaitsChoice && (
        <option value={FILL_IN} disabled>
          Choose…
        </option>
      )}
      {none !== undefined && <option value="">{none}</option>}
      {!isOffered && <option value={value}>{value}</option>}
      {terms.map((term) => (
        <option key={term.value} value={term.value}>
          {term.name}
        </option>
      ))}
    </select>
  );
}

interface ChoiceProps extends FieldProps {
  choices: Choices;
  /** The name of leaving the key out. Without it or `usual`, a choice is required. */
  none?: string;
  /** The choice that holds if the key is left out. */
  usual?: string;
  /** Makes the setting from a choice, if it is not text. */
  as?: (value: string) => Plain;
}

export function ChoiceField(props: ChoiceProps): JSX.Element {
  const { path, choices, none, usual, as = String } = props;

  const choose = (value: string): Promise<void> =>
    edit(value ? set(path, as(value)) : remove(path));

  return (
    <Field {...props}>
      {(control) => (
        <Select
          value={textAt(path) || (usual ?? "")}
          choices={choices}
          none={none}
          isBlank={valueAt(path) === FILL_IN}
          onChoose={choose}
          {...control}
        />
      )}
    </Field>
  );
}

interface KindProps {
  label: string;
  value: string;
  choices: Choices;
  /** The edits that turn the table into one of another kind. */
  become: (value: string) => Edit[];
}

/** Chooses which keys a table has, and is no setting itself. */
export function KindField({ label, value, choices, become }: KindProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Select id={id} value={value} choices={choices} onChoose={(it) => edit(...become(it))} />
    </div>
  );
}

/** Any number of the `choices`. */
export function SeveralField(props: FieldProps & { choices: string[] }): JSX.Element {
  const { path, choices } = props;
  const chosen = wordsAt(path);
  const keep = (words: string[]): Promise<void> =>
    edit(words.length > 0 ? set(path, words) : remove(path));

  return (
    <Field {...props}>
      {(control) => (
        <div class="several">
          {chosen.map((word) => (
            <button
              aria-label={`Remove ${word}`}
              onClick={() => keep(chosen.filter((other) => other !== word))}
            >
              {word} ×
            </button>
          ))}
          <Select
            value=""
            none="Add…"
            choices={choices.filter((choice) => !chosen.includes(choice))}
            onChoose={(word) => keep([...chosen, word])}
            {...control}
          />
        </div>
      )}
    </Field>
  );
}

/** A setting that is false unless it is stated. */
export function TickField({ path, label }: { path: Path; label: string }): JSX.Element {
  const [ticked, setTicked] = useState<boolean>();
  const tick = async (event: Event): Promise<void> => {
    const isTicked = (event.currentTarget as HTMLInputElement).checked;
    setTicked(isTicked);
    await edit(isTicked ? set(path, true) : remove(path));
    setTicked(undefined);
  };

  return (
    <div class="field whole">
      <label class="tick">
        <input type="checkbox" checked={ticked ?? textAt(path) === "true"} onChange={tick} />
        {label}
      </label>
      <ProblemsAt spot={keyOf(path)} />
    </div>
  );
}

/** One of the files that were added, or a new one. */
export function FileField(props: FieldProps & { none?: string }): JSX.Element {
  const { path, none } = props;
  const fromConfig = (added: string): string =>
    added.startsWith(configFolder.value) ? added.slice(configFolder.value.length) : added;
  const choose = (file: string): Promise<void> =>
    editWith(() =>
      file ? [set(path, file), ...carriedToColumns(textAt(path), file)] : [remove(path)],
    );

  const choices = files.value.filter((file) => !isConfig(file)).map((it) => fromConfig(it.path));
  return (
    <Field {...props}>
      {(control) => (
        <div class="beside">
          <Select
            value={textAt(path)}
            choices={choices}
            none={none}
            onChoose={choose}
            {...control}
          />
          <Picker
            takes="file"
            onFiles={(added) => {
              addFiles(added);
              void choose(added[0]!.path);
            }}
          >
            Browse
          </Picker>
        </div>
      )}
    </Field>
  );
}
