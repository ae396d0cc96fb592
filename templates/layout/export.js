// A table for a spreadsheet: copied with tabs between its cells, or saved as CSV.
{
  const { element, estimate, lines, plainNumber, say } = predval;

  /** As `src/report/tables/csv_file.rs` does: no spreadsheet may run text as a formula. */
  const disarmed = (text) => (/^[=+\-@]/.test(text) ? `'${text}` : text);
  const numberOrText = (text) => plainNumber(text) ?? disarmed(text);
  const isCounts = (text) => text.includes(" / ") && text.split(" / ").every(plainNumber);

  /** The laboratory's own words, exactly as they are shown. */
  function verbatimColumn(title, cells) {
    const texts = cells.map(lines).map(({ main, detail }) => disarmed(main || detail));
    return [[disarmed(title), ...texts]];
  }

  /** A column of values. Counts such as "3 / 12", which Excel takes for a date, get one each. */
  function valueColumns(title, values, isNumeric) {
    const filled = values.filter(Boolean);
    if (filled.length && filled.every(isCounts)) {
      const parts = values.map((value) => value.split(" / "));
      return filled[0].split(" / ").map((_, position) => [
        disarmed(say("screen_part", { title, number: position + 1 })),
        ...parts.map((counts) => numberOrText(counts[position] ?? "")),
      ]);
    }

    // Among names, one that looks like a number is still a name.
    const areNumbers = isNumeric || filled.every(plainNumber);
    return [[disarmed(title), ...values.map(areNumbers ? numberOrText : disarmed)]];
  }

  /** The one or more columns that a heading's cells become, each with its title first. */
  function columnsOf(heading, rows) {
    const title = lines(heading).main;
    const column = heading.cellIndex;
    const cells = rows.map((row) => row.children[column]);
    if (heading.classList.contains("verbatim")) return verbatimColumn(title, cells);

    const estimates = cells.map(estimate);
    const [values, lowers, uppers, notes] = ["value", "lower", "upper", "note"].map((part) =>
      estimates.map((parts) => parts[part] ?? ""),
    );
    const [hasLimits, hasNotes] = [lowers.some(Boolean), notes.some(Boolean)];
    const isSmallPrint = cells.every((cell) => cell.textContent.startsWith(" "));
    if (isSmallPrint) return [[title, ...notes].map(disarmed)];

    const titled = (block, texts) => [disarmed(say(block, { title })), ...texts];
    const columns = valueColumns(title, values, hasLimits || heading.classList.contains("numeric"));
    if (hasLimits) {
      columns.push(titled("screen_lower", lowers.map(numberOrText)), titled("screen_upper", uppers.map(numberOrText)));
    }
    if (hasNotes) columns.push(titled("screen_note", notes.map(disarmed)));
    return columns;
  }

  /** A semicolon is quoted too: where it separates cells, what follows could be a formula. */
  function delimited(table, rows, separator) {
    const needsQuotes = separator === "," ? /[",;]/ : /"/;
    const quoted = (text) => (needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

    const columns = [...table.tHead.rows[0].cells].flatMap((heading) => columnsOf(heading, rows));
    const line = (_, row) => `${columns.map((column) => quoted(column[row])).join(separator)}\r\n`;
    return columns[0].map(line).join("");
  }

  /** For a browser that keeps its clipboard from a page that is a file, or within a frame. */
  function copyTheOldWay(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }

  /** Resolves to whether the browser allowed it. */
  async function copyTable(table, rows) {
    const text = delimited(table, rows, "\t");
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return copyTheOldWay(text);
    }
  }

  function saveTable(table, rows, name) {
    // Without the byte order mark, Excel does not read UTF-8.
    const file = new Blob(["\ufeff", delimited(table, rows, ",")], { type: "text/csv;charset=utf-8" });
    const link = element("a", { href: URL.createObjectURL(file), download: `${name}.csv` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  Object.assign(predval, { copyTable, saveTable });
}
