// Which screen is on show.

import { signal } from "@preact/signals";

export const TASKS = ["Study", "Compare", "Verify"] as const;
export const STEPS = ["Files", "Cohort", "Plan", "Report"] as const;
export type Task = (typeof TASKS)[number];
export type Step = (typeof STEPS)[number];

export const task = signal<Task>("Study");
export const step = signal<Step>("Files");
/** Whether the config's text stands in place of the form. */
export const showsText = signal(false);

export function goTo(next: Step): void {
  step.value = next;
  showsText.value = false;
}
