// Reads a table's cells back: their words, and the numbers that `src/report/format/` wrote there.
{
  const NUMBER = String.raw`[<>]?[+−]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e−?\d+)?|∞)%?`;
  const LIMITS = `(${NUMBER})(?:–| to )(${NUMBER})`;

  const ONE_NUMBER = new RegExp(`^${NUMBER}$`);
  /** Such as "0.82 (0.80–0.85)". */
  const INLINE = new RegExp(String.raw`^(.+?) \(${LIMITS}\)$`);
  /** Such as "0.80–0.85", "range 18 to 69" or "10%–20%, rank 2". */
  const LIMITS_FIRST = new RegExp(`^(?:range )?${LIMITS}(?:[,;] (.+))?$`);

  const tidy = (text) => text.replaceAll(/[\u200b\u2060\u00ad]/g, "").replaceAll(/\s+/g, " ").trim();

  /** A cell's main line and its small print. A dash stands for nothing. */
  function lines(cell) {
    const whole = cell.textContent;
    const last = cell.lastElementChild;
    const detail = last?.localName === "small" ? last.textContent : "";
    const main = tidy(whole.slice(0, whole.length - detail.length));
    return { main: main === "–" ? "" : main, detail: tidy(detail) };
  }

  /** A cell's `value`, its `lower` and `upper` limits if it has any, and what else it says. */
  function estimate(cell) {
    const { main, detail } = lines(cell);

    const inline = INLINE.exec(main);
    if (inline && ONE_NUMBER.test(inline[1])) {
      return { value: inline[1], lower: inline[2], upper: inline[3], note: detail };
    }

    const below = LIMITS_FIRST.exec(detail);
    const isEstimate = ONE_NUMBER.test(main) || detail.startsWith("range ");
    if (below && isEstimate) return { value: main, lower: below[1], upper: below[2], note: below[3] ?? "" };
    return { value: main, note: detail };
  }

  /** A number as a spreadsheet reads it. `undefined` for any other text. */
  function plainNumber(text) {
    if (!ONE_NUMBER.test(text)) return undefined;
    return text.replaceAll("−", "-").replaceAll(/[,+]/g, "");
  }

  /** Text as a search compares it: in any letter case, with either minus and any thousands. */
  function folded(text) {
    return tidy(text).toLowerCase().replaceAll("−", "-").replaceAll(/(?<=\d),(?=\d{3})/g, "");
  }

  Object.assign(predval, { lines, estimate, plainNumber, folded });
}
