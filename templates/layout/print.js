// Keeps the page that is signed on one sheet, as the PDF does, by setting it smaller if it must.
{
  /** In millimetres, inside the margins of `print.css`. */
  const PAPER = { a4: [174, 261], letter: [179.9, 243.4] };
  const PIXELS_IN_MILLIMETRE = 96 / 25.4;
  /** Lines may break a little differently on paper. */
  const SPARE = 0.975;
  const SMALLEST = 0.6;
  const STEP = 0.02;

  /** Runs `measure` under the rules for print, which do not yet hold just before printing. */
  function asIfPrinted(measure) {
    const rules = [...document.styleSheets].flatMap((sheet) => Array.from(sheet.cssRules));
    const media = rules.filter((rule) => rule instanceof CSSMediaRule).map((rule) => rule.media);
    const conditions = media.map((list) => list.mediaText);
    const scrolled = scrollY;

    for (const list of media) list.mediaText = list.mediaText === "print" ? "all" : "not all";
    document.body.classList.add("measured");
    measure();

    document.body.classList.remove("measured");
    for (const [position, list] of media.entries()) list.mediaText = conditions[position];
    scrollTo(scrollX, scrolled);
  }

  function fit() {
    const main = document.querySelector("main");
    const [width, height] = PAPER[document.body.dataset.paper];
    main.style.setProperty("--paper-width", `${width}mm`);

    for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
      main.style.setProperty("--cover-scale", scale);
      if (main.offsetHeight <= SPARE * height * PIXELS_IN_MILLIMETRE) return;
    }
  }

  if (document.querySelector(".cover")) addEventListener("beforeprint", () => asIfPrinted(fit));
}
