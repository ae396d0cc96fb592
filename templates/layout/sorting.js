// Sorts a table by the column whose heading is pressed: up, then down, then as it first was.
{
  const { element, lines, say } = predval;

  /** A number that is a word of its own, so not the 17 of "17-43045712-T-C". */
  const NUMBER = /(?<=^|[\s(])[<>≤≥±]? ?([+−-]?(?:\d[\d,]*(?:\.\d+)?(?:e[−+-]?\d+)?|∞))(?=$|[\s%),;–])/;
  const collator = new Intl.Collator("en", { numeric: true });

  const valueOf = (digits) => Number(digits.replaceAll("−", "-").replaceAll(",", "").replace("∞", "Infinity"));

  /** Words and numbers by turns, so "+1 → −2" sorts by both. A higher `rank` is always later. */
  function keyOf(cell, isNumeric) {
    const { main, detail } = lines(cell);
    const isSmallPrint = cell.textContent.startsWith(" ");
    const text = isSmallPrint ? detail : main;

    const parts = text.split(NUMBER).map((part, position) => (position % 2 ? valueOf(part) : part));
    if (!text) return { parts, rank: 2 };

    // "<0.001" is below 0.001, and ">99.9%" above 99.9%.
    const side = (text[0] === ">") - (text[0] === "<");
    return { parts, side, rank: isNumeric && parts[0] ? 1 : 0 };
  }

  function compare(one, other) {
    const shared = Math.min(one.parts.length, other.parts.length);
    for (let position = 0; position < shared; position++) {
      const [left, right] = [one.parts[position], other.parts[position]];
      const order = left === right ? 0 : position % 2 ? left - right : collator.compare(left, right);
      if (order) return order;
    }
    return one.parts.length - other.parts.length || one.side - other.side || 0;
  }

  /** The rows in a heading's order. Those that tie keep theirs. */
  function sorted(rows, heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
    const [column, isNumeric] = [heading.cellIndex, heading.classList.contains("numeric")];

    const keys = rows.map((row) => ({ row, ...keyOf(row.children[column], isNumeric) }));
    keys.sort((one, other) => one.rank - other.rank || sign * compare(one, other));
    return keys.map(({ row }) => row);
  }

  /** Makes one tab stop of some buttons, with the arrow keys to move among them. */
  function rove(buttons) {
    for (const [position, button] of buttons.entries()) {
      button.tabIndex = position ? -1 : 0;
      button.addEventListener("focus", () => {
        for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
      });
      button.addEventListener("keydown", (event) => {
        const moves = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: buttons.length - 1 };
        if (!(event.key in moves) || event.altKey) return;
        event.preventDefault();
        buttons[moves[event.key]]?.focus();
      });
    }
  }

  /** Tells `reorder` each new order, and whether it is a sorted one. Returns how to restore the first. */
  function makeSortable(table, rows, reorder) {
    const headings = [...table.tHead.rows[0].cells];
    const sortBy = (chosen, direction) => {
      for (const heading of headings) heading.removeAttribute("aria-sort");
      if (direction) chosen.setAttribute("aria-sort", direction);
      reorder(direction ? sorted(rows, chosen) : rows, Boolean(direction));
    };

    const titled = headings.filter((heading) => heading.textContent);
    for (const heading of titled) {
      heading.append(element("button", { type: "button", title: say("screen_sort_hint") }, ...heading.childNodes));
      heading.addEventListener("click", () => {
        const next = { none: "ascending", ascending: "descending" };
        sortBy(heading, next[heading.getAttribute("aria-sort") ?? "none"]);
      });
    }
    rove(titled.map((heading) => heading.lastChild));
    return () => sortBy();
  }

  Object.assign(predval, { makeSortable });
}
