// Gives the values of the mark that a reader points at, touches, or reaches with the arrow keys.
// Each figure carries them in an unseen layer, which src/report/figure/values.rs writes.
(() => {
  // How near a pointer must come to a mark, in the drawing's units: tenths of a point.
  const REACH = 200;
  const GAP = 14;

  const layers = document.querySelectorAll("svg .values");
  if (layers.length === 0) return;

  const add = (className) => document.body.appendChild(Object.assign(document.createElement("div"), { className }));
  const tip = add("mark-tip");
  const ring = add("mark-ring");
  const speech = add("mark-speech");
  const keys = add("mark-keys");
  tip.hidden = ring.hidden = keys.hidden = true;
  tip.setAttribute("aria-hidden", "true");
  speech.setAttribute("aria-live", "polite");
  keys.id = "mark-keys";
  keys.textContent = layers[0].dataset.keys;

  let shown = null;

  function hide() {
    shown?.shape?.classList.remove("shown");
    shown = null;
    tip.hidden = ring.hidden = true;
    speech.textContent = "";
  }

  function show(mark, svg) {
    if (mark === shown) return;
    hide();
    shown = mark;
    mark.shape?.classList.add("shown");
    tip.replaceChildren(...mark.lines.map((line) => Object.assign(document.createElement("div"), { textContent: line })));
    tip.hidden = false;
    ring.hidden = Boolean(mark.shape);
    place(new DOMPoint(mark.x, mark.y).matrixTransform(svg.getScreenCTM()));
  }

  // Above the mark, where no finger hides it, unless the window ends there.
  function place({ x, y }) {
    const move = (element, left, top) => (element.style.translate = `${left + scrollX}px ${top + scrollY}px`);
    const { offsetWidth: width, offsetHeight: height } = tip;
    const left = Math.max(4, Math.min(x - width / 2, document.documentElement.clientWidth - width - 4));
    move(tip, left, y - GAP - height > 48 ? y - GAP - height : y + GAP);
    move(ring, x, y);
  }

  // The points of a curve, whose labels are written once.
  function marksOfTrace({ dataset }) {
    const labels = dataset.labels.split("|");
    const span = dataset.span?.split("|").map(Number);
    return dataset.marks.split(";").map((text) => {
      const [x, y, ...values] = text.split("|");
      const lines = values.flatMap((value, index) => (value ? [`${labels[index]}: ${value}`] : []));
      return { x: Number(x), y: Number(y), span, lines: [dataset.subject, ...lines] };
    });
  }

  // A marker or a region. Its title goes, or the browser would show that too.
  function markOfShape(shape) {
    const lines = shape.textContent.split("\n");
    shape.replaceChildren();
    if (shape.localName === "circle") return { x: shape.cx.baseVal.value, y: shape.cy.baseVal.value, lines };

    const corners = [...shape.points];
    const mean = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
    return { x: mean("x"), y: mean("y"), shape, lines };
  }

  // A list of marks for each curve, and one for each run of single marks.
  function read(layer) {
    const groups = [];
    let singles = null;
    for (const element of layer.children) {
      if (element.dataset.marks) {
        singles = null;
        groups.push(marksOfTrace(element));
      } else {
        if (!singles) groups.push((singles = []));
        singles.push(markOfShape(element));
      }
    }
    return groups;
  }

  function distance(mark, { x, y }) {
    if (!mark.span) return Math.hypot(mark.x - x, mark.y - y);
    return y >= mark.span[0] && y <= mark.span[1] ? Math.abs(mark.x - x) : Infinity;
  }

  // The last of equals, as that is drawn on top.
  function nearest(marks, point, reach) {
    let best = null;
    for (const mark of marks) {
      const far = distance(mark, point);
      if (far <= reach) [best, reach] = [mark, far];
    }
    return best;
  }

  function markAfter(key, groups, from) {
    const marks = groups.flat();
    const around = (list, item, step) => list.at((list.indexOf(item) + step) % list.length);
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    const group = groups.find((list) => list.includes(from)) ?? groups[0];

    if (key === "Home") return group[0];
    if (key === "End") return group.at(-1);
    if (!step) return null;
    if (!from) return marks[0];
    if (key === "ArrowLeft" || key === "ArrowRight" || groups.length === 1) return around(marks, from, step);

    // As far along the next curve as along this one.
    const next = around(groups, group, step);
    return next[Math.round((group.indexOf(from) / Math.max(1, group.length - 1)) * (next.length - 1))];
  }

  function enliven(layer) {
    const svg = layer.ownerSVGElement;
    const frame = svg.parentElement;
    let groups = null;
    let last = null;
    const all = () => (groups ??= read(layer));

    const point = (event) => {
      const marks = all().flat();
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const markers = marks.filter((mark) => !mark.shape);
      const mark = marks.find(({ shape }) => shape === event.target) ?? nearest(markers, at, REACH);
      if (mark) show((last = mark), svg);
      else hide();
    };
    const announce = (mark) => {
      last = mark;
      // On a phone, a figure is wider than its frame.
      const { x } = new DOMPoint(mark.x, mark.y).matrixTransform(svg.getScreenCTM());
      const { left, right } = frame.getBoundingClientRect();
      if (x < left || x > right) frame.scrollLeft += x - (left + right) / 2;
      show(mark, svg);
      tip.scrollIntoView({ block: "nearest" });
      speech.textContent = mark.lines.join(". ");
    };

    // As an image, it would leave the arrow keys to a screen reader.
    frame.setAttribute("role", "application");
    frame.setAttribute("aria-describedby", keys.id);
    svg.setAttribute("aria-hidden", "true");

    svg.addEventListener("pointermove", (event) => event.pointerType === "touch" || point(event));
    svg.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hide());
    svg.addEventListener("click", point);
    frame.addEventListener("focus", () => frame.matches(":focus-visible") && announce(last ?? all()[0][0]));
    frame.addEventListener("blur", hide);
    frame.addEventListener("touchmove", hide, { passive: true });
    frame.addEventListener("keydown", (event) => {
      const mark = event.altKey || event.ctrlKey || event.metaKey ? null : markAfter(event.key, all(), last);
      if (!mark) return;
      event.preventDefault();
      announce(mark);
    });
  }

  layers.forEach(enliven);
  addEventListener("keydown", (event) => event.key === "Escape" && hide());
  addEventListener("pointerdown", (event) => event.target.closest("svg") || hide());
  addEventListener("resize", hide);
})();
