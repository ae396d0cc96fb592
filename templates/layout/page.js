// Sorts a table by the column whose heading is pressed. The page reads the same without this.

function sortKey(cell) {
  const text = cell.firstChild ? cell.firstChild.textContent.trim() : "";
  const digits = text.replace(/^[<>≤≥]\s*/, "").replaceAll(",", "").replace("−", "-").replace("∞", "Infinity");
  return { text, number: Number.parseFloat(digits) };
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = heading.classList.contains("numeric");
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = Array.from(body.rows, (row) => ({ row, ...sortKey(row.cells[heading.cellIndex]) }));
  rows.sort((a, b) => {
    if (!numeric) return sign * a.text.localeCompare(b.text, "en", { numeric: true });
    // Undefined values go last in either direction.
    return Number.isNaN(a.number) - Number.isNaN(b.number) || sign * (a.number - b.number) || 0;
  });
  body.append(...rows.map(({ row }) => row));
}

for (const heading of document.querySelectorAll("th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}

if (!matchMedia("(min-width: 66rem)").matches) document.querySelector("nav details")?.removeAttribute("open");
