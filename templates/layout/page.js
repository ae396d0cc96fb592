// What the other scripts share, and the ways around the page. It reads the same without any of them.
{
  const words = JSON.parse(document.body.dataset.words);

  /** A block of `fixed/screen.txt`, with its values. */
  function say(block, values = {}) {
    return words[block].replaceAll(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  /** A new element. A string among its children is text, never markup. */
  function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function addSkipLinks(contents) {
    document.querySelector("main").tabIndex = -1;
    document.body.prepend(element("a", { className: "skip", href: "#main" }, say("screen_skip")));
    if (!contents) return;

    // From the middle of a report, the contents would be a hundred stops back.
    for (const section of document.querySelectorAll("section:not(.cover)")) {
      const link = element("a", { className: "skip", href: "#contents" }, say("screen_to_contents"));
      link.addEventListener("click", (event) => {
        event.preventDefault();
        contents.open = true;
        contents.querySelector(`a[href="#${section.id}"]`).focus();
      });
      section.prepend(link);
    }
  }

  /** On a narrow screen the contents are a bar at the top, which opens over the page. */
  function foldOnNarrowScreens(contents) {
    const wide = matchMedia("screen and (min-width: 66rem)");
    const settle = () => (contents.open = wide.matches);
    settle();

    wide.addEventListener("change", settle);
    contents.querySelector("ol").addEventListener("click", settle);
    contents.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !contents.contains(relatedTarget)) settle();
    });
    contents.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      settle();
      contents.querySelector("summary").focus();
    });
  }

  /** Lays out what `page.css` put off, a little in each frame, so that the page answers meanwhile. */
  function settleGradually() {
    const BOXES_IN_FRAME = 8;
    const waiting = [...document.querySelectorAll("figure > .scroll")];
    const finish = () => document.documentElement.classList.remove("unsettled");
    const afterFrame = (act) => requestAnimationFrame(() => setTimeout(act));
    const step = () => {
      for (const box of waiting.splice(0, BOXES_IN_FRAME)) box.classList.add("settled");
      afterFrame(waiting.length ? step : finish);
    };

    addEventListener("load", () => afterFrame(step));
    // A link can land on its target only once all that is above it has its true height.
    addEventListener("click", ({ target }) => target.closest("a[href^='#']") && finish(), { capture: true });
  }

  settleGradually();
  const contents = document.querySelector("#contents");
  addSkipLinks(contents);
  if (contents) foldOnNarrowScreens(contents);

  globalThis.predval = { say, element };
}
