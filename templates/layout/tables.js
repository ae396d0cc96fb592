// Gives each table its controls, and shows a long one a page at a time.
{
  const { copyTable, element, folded, makeSortable, saveTable, say } = predval;

  /** As in `src/report/render/rows.rs`. */
  const ROWS_IN_PAGE = 500;
  /** A table with fewer rows keeps its controls out of sight until it is pointed at. */
  const FEWEST_WITH_CONTROLS = 7;
  const FEWEST_SORTED = 3;

  const count = (number) => number.toLocaleString("en-GB");

  function button(block, press) {
    const made = element("button", { type: "button" }, say(block));
    made.addEventListener("click", press);
    return made;
  }

  /** The rows of one table: in what order, which of them a search finds, and which are on show. */
  class TableView {
    constructor(figure, name) {
      this.figure = figure;
      this.name = name;
      this.table = figure.querySelector("table");
      this.all = [...this.table.querySelectorAll("tbody > tr")];
      this.ordered = this.found = this.all;
      this.first = 0;
      this.texts = new Map();

      this.addControls();
      this.addFoot();
      this.describe();
    }

    addControls() {
      const { figure, table } = this;
      const label = figure.querySelector("figcaption strong")?.textContent.replace(/\.$/, "");
      this.field = element("input", {
        type: "search",
        placeholder: say("screen_search"),
        ariaLabel: say("screen_search_in", { table: label ?? say("screen_this_table") }),
        spellcheck: false,
      });
      this.field.addEventListener("input", () => this.search());

      const copy = button("screen_copy", () => this.copy());
      const save = button("screen_save", () => saveTable(table, this.found, this.name));
      const controls = element("div", { className: "controls" }, this.field, copy, save);
      if (this.all.length >= FEWEST_SORTED) controls.prepend(this.addSorting());

      const isQuiet = this.all.length < FEWEST_WITH_CONTROLS || figure.closest(".cover, body:not(.with-contents)");
      figure.classList.toggle("quiet", Boolean(isQuiet));
      table.parentElement.before(controls);
    }

    /** Returns the button that undoes it. */
    addSorting() {
      const undo = button("screen_unsort", () => {
        this.table.querySelector("th button[tabindex='0']").focus();
        restore();
      });
      undo.hidden = true;

      const restore = makeSortable(this.table, this.all, (rows, isSorted) => {
        this.ordered = rows;
        undo.hidden = !isSorted;
        this.search();
      });
      // The headings are its tab stop now, and the keys scroll it from there.
      this.table.parentElement.removeAttribute("tabindex");
      return undo;
    }

    addFoot() {
      this.status = element("span", { role: "status" });
      this.previous = button("screen_previous", () => this.turn(-ROWS_IN_PAGE));
      this.next = button("screen_next", () => this.turn(ROWS_IN_PAGE));
      this.figure.append(element("div", { className: "table-foot" }, this.status, this.previous, this.next));
    }

    textOf(row) {
      if (!this.texts.has(row)) {
        this.texts.set(row, folded(Array.from(row.children, (cell) => cell.textContent).join(" ")));
      }
      return this.texts.get(row);
    }

    /** Keeps the rows that hold every word typed. */
    search() {
      const words = folded(this.field.value).split(" ").filter(Boolean);
      this.found = this.ordered.filter((row) => words.every((word) => this.textOf(row).includes(word)));
      this.show(0);
    }

    turn(rows) {
      const first = this.first + rows;
      if (first >= 0 && first < this.found.length) this.show(first);
    }

    /** The other rows wait in a body that is never laid out. */
    show(first) {
      const { table } = this;
      const body = table.tBodies[0];
      const later = table.tBodies[1] ?? table.appendChild(element("tbody", { className: "later" }));

      this.first = first;
      later.append(...body.rows);
      body.replaceChildren(...this.found.slice(first, first + ROWS_IN_PAGE));
      table.parentElement.scrollTop = 0;
      this.describe();
    }

    /** Says which rows are on show, unless that is plain. Print keeps this. */
    describe() {
      const search = this.field.value.trim();
      const last = Math.min(this.first + ROWS_IN_PAGE, this.found.length);
      const isPaged = this.found.length > ROWS_IN_PAGE;
      const values = { search, found: count(this.found.length), total: count(this.all.length) };

      const sentences = [];
      if (search) sentences.push(say("screen_found", values));
      if (isPaged) sentences.push(say("screen_page", { ...values, first: count(this.first + 1), last: count(last) }));
      if (!sentences.length && this.figure.matches(".long")) sentences.push(say("screen_rows", values));
      this.status.textContent = sentences.join(" · ");

      this.figure.classList.toggle("searched", Boolean(search));
      this.previous.hidden = this.next.hidden = !isPaged;
      this.previous.ariaDisabled = this.first === 0;
      this.next.ariaDisabled = last === this.found.length;
    }

    async copy() {
      const isCopied = await copyTable(this.table, this.found);
      const block = isCopied ? "screen_copied" : "screen_not_copied";
      this.status.textContent = say(block, { found: count(this.found.length) });
      setTimeout(() => this.describe(), 4000);
    }

    clearSearch() {
      if (!this.field.value) return;
      this.field.value = "";
      this.search();
    }
  }

  /** Tells the style sheet how wide each table's first column is, so that nothing slides under it. */
  const widths = new ResizeObserver((headings) => {
    const measured = headings.map(({ target }) => [target.closest(".scroll"), target.offsetWidth]);
    for (const [box, width] of measured) box.style.setProperty("--first-column", `${width}px`);
  });

  const views = new Map();
  for (const [position, figure] of document.querySelectorAll("figure.table").entries()) {
    views.set(figure, new TableView(figure, figure.id || `list-${position + 1}`));
    widths.observe(figure.querySelector("th"));
  }

  Object.assign(predval, { views });
}
