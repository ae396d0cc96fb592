// Document control.

import type { JSX } from "preact";
import { ChoiceField, FileField, named } from "../../form/chosen";
import { Fields, Section } from "../../form/groups";
import { TextField } from "../../form/typed";

export function Control(): JSX.Element {
  return (
    <Section
      title="Document control"
      about="A field that is left empty reads “not stated”."
      path={["report"]}
    >
      <Fields>
        <TextField path={["report", "title"]} label="Title" width="whole" />
        <TextField path={["report", "laboratory"]} label="Laboratory *" />
        <TextField path={["report", "id"]} label="Document ID *" />
        <TextField path={["report", "revision"]} label="Revision" />
        <TextField
          path={["report", "intended_use"]}
          kind="paragraph"
          label="Intended use *"
          hint="What the predictors are used for, and on which variants."
        />
        <ChoiceField
          path={["report", "purpose"]}
          label="Purpose"
          choices={["Validation", "Verification"]}
          none="Not stated"
        />
        <TextField path={["report", "review_date"]} kind="date" label="Next review" />
        <TextField path={["report", "contact"]} label="Contact for clinicians" />
        <TextField path={["report", "author"]} label="Author" />
        <TextField path={["report", "reviewer"]} label="Reviewer" />
        <TextField path={["report", "authoriser"]} label="Authoriser" />
        <FileField path={["report", "logo"]} label="Logo (PNG or JPEG)" none="None" />
        <ChoiceField
          path={["report", "paper"]}
          label="Paper"
          choices={named({ a4: "A4", letter: "US letter" })}
          usual="a4"
        />
      </Fields>
    </Section>
  );
}
