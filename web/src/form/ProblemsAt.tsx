// Puts each problem beside the nearest field, table or file that is on show.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShownProblem } from "predval";
import { isBlank } from "../state/config";
import { studyRefusal } from "../state/study";
import { Problem } from "../view/Problem";

/** The spots that are on show, by key, `file:NAME` or `dataset:NAME`. */
const spots = signal<string[]>([]);

/** A key, and then each table around it. */
function outwards(key: string): string[] {
  const around = key.replace(/[.[][^.[]*$/, "");
  return around === key ? [key] : [key, ...outwards(around)];
}

/** Where a problem is shown, unless it has no spot on this screen. */
export function spotOf(problem: ShownProblem): string | undefined {
  const fitting = [
    ...(problem.key ? outwards(problem.key) : []),
    `file:${problem.file}`,
    `dataset:${problem.dataset}`,
  ];
  return fitting.find((spot) => spots.value.includes(spot));
}

export function problemsAt(spot: string): ShownProblem[] {
  return studyRefusal.value?.problems.filter((problem) => spotOf(problem) === spot) ?? [];
}

/** Brings a problem into view, with the focus on its field if it has one. */
export function reveal(problem: ShownProblem): void {
  const holders = Array.from(document.querySelectorAll<HTMLElement>("[data-spot]"));
  const holder = holders.find((element) => element.dataset.spot === spotOf(problem));
  const control = holder?.closest(".field")?.querySelector<HTMLElement>("input, select, textarea");

  (control ?? holder)?.focus({ preventScroll: true });
  holder?.scrollIntoView({ block: "center" });
}

interface ProblemsAtProps {
  spot: string;
  /** Given if the spot is a field's, which says better than a line number where a problem is. */
  id?: string;
  /** What to say of a setting that is still to be filled in. */
  toDo?: string;
}

export function ProblemsAt({ spot, id, toDo }: ProblemsAtProps): JSX.Element {
  useLayoutEffect(() => {
    spots.value = [...spots.value, spot];
    return () => {
      spots.value = spots.value.toSpliced(spots.value.indexOf(spot), 1);
    };
  }, [spot]);

  const holder = useRef<HTMLDivElement>(null);
  const problems = problemsAt(spot);
  useLayoutEffect(() => {
    const folded = holder.current?.closest("details");
    if (folded && problems.length > 0) folded.open = true;
  }, [problems.length]);

  return (
    <div ref={holder} id={id} class="problems" data-spot={spot} tabIndex={-1}>
      {problems.some(isBlank) && <p class="problem">{toDo ?? "This must be filled in."}</p>}
      {problems
        .filter((problem) => !isBlank(problem))
        .map((problem) => (
          <Problem problem={id && problem.line ? { ...problem, place: null } : problem} />
        ))}
    </div>
  );
}
