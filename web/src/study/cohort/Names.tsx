// The columns that identify a variant.

import type { JSX } from "preact";
import { ChoiceField, KindField, named, SeveralField } from "../../form/chosen";
import { Fields } from "../../form/groups";
import { ProblemsAt } from "../../form/ProblemsAt";
import { TextField } from "../../form/typed";
import { FILL_IN, keyOf, outline, remove, set, valueAt, type Path } from "../../state/config";

const PARTS = named({
  gene: "Gene",
  transcript: "Transcript",
  c: "DNA change (c.)",
  p: "Protein change (p.)",
  name: "Whole name",
  chrom: "Chromosome",
  pos: "Position",
  ref: "Reference allele",
  alt: "Alternative allele",
});

const KINDS = named({ parts: "HGVS names or positions", ids: "Our own IDs" });

/** `path` is that of the table that has the key `variant`. */
export function Names({ path, columns }: { path: Path; columns: string[] }): JSX.Element {
  const variant = [...path, "variant"];
  const stated = valueAt(variant);
  const isByIds = Array.isArray(stated) || (typeof stated === "string" && stated !== FILL_IN);

  return (
    <>
      {!isByIds && (
        <ProblemsAt
          spot={keyOf(variant)}
          toDo={`Choose the columns. The draft says: ${outline.value?.comments[keyOf(variant)] ?? "none fit"}.`}
        />
      )}
      <Fields>
        <KindField
          label="Named by"
          value={isByIds ? "ids" : "parts"}
          choices={KINDS}
          become={(kind) => [kind === "ids" ? set(variant, [FILL_IN]) : remove(variant)]}
        />
        {isByIds ? (
          <SeveralField path={variant} label="Columns of the ID" choices={columns} />
        ) : (
          PARTS.map(({ value, name }) => (
            <ChoiceField path={[...variant, value]} label={name} choices={columns} none="–" />
          ))
        )}
        <TextField
          path={[...path, "for_gene"]}
          label="The one gene"
          hint="Only if no column or name gives it."
        />
      </Fields>
    </>
  );
}
