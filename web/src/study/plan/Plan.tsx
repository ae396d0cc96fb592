// Step 3: what is tested, and what it must achieve. No performance is shown.

import type { JSX } from "preact";
import { Title } from "../../view/Title";
import { Analyses } from "./Analyses";
import { Approval } from "./Approval";
import { Control } from "./Control";
import { Criteria } from "./Criteria";
import { Policies } from "./Policies";
import { Predictors } from "./Predictors";

export function Plan(): JSX.Element {
  return (
    <>
      <Title text="Plan">
        Say what is tested and what it must achieve, before any result is seen. A star marks each
        field that a final report needs.
      </Title>
      <Predictors />
      <Policies />
      <Criteria />
      <Analyses />
      <Control />
      <Approval />
    </>
  );
}
