// Sets a document on paper. Every string comes in as data, so none is ever read as markup.
#import "style.typ": style, theme
#import "rich.typ": pages, words
#import "blocks.typ": callout, numbered, show-block, whole

#let doc = sys.inputs.document
#let side-margin = if doc.paper == "letter" { 65pt } else { 57pt }
#let bottom-margin = 62pt

// Sets some items at the first scale of `choices` that keeps them to its number of pages or, if none does, at `otherwise`.
#let show-fitted(items, choices, otherwise, reserved: 0pt) = context {
  let at(scale) = {
    set text(size: theme.size * scale)
    set par(leading: 0.56em * scale, spacing: 0.95em * scale)
    set list(spacing: 0.7em * scale)
    show heading.where(level: 1): set block(above: 1.3em * scale)
    show heading.where(level: 2): set block(above: 1.3em * scale * scale)
    // Headings grow with the text, but do not shrink with it.
    let larger = calc.max(1, scale)
    show heading.where(level: 2): set text(size: 10.2pt * larger)
    items.map(item => show-block(item, larger: larger)).join()
  }
  let room = page.height - bottom-margin - here().position().y - 24pt - reserved
  let height(scale) = measure(at(scale), width: page.width - 2 * side-margin).height
  let usual = height(1)
  // Measuring is slow, and a height never changes more than an area does, nor less than half as much as a line.
  let fits((scale, count)) = usual * calc.min(scale * scale, calc.sqrt(scale)) <= count * room and height(scale) <= count * room
  let choice = choices.find(fits)
  at(if choice == none { otherwise } else { choice.first() })
}

#let marks = doc.control.marks.map(mark => box(
  inset: (x: 3pt),
  outset: (y: 2.5pt),
  stroke: 0.5pt + theme.bad,
  text(weight: 600, fill: theme.bad, tracking: 0.3pt, mark),
))

#set document(title: doc.title + " (" + doc.kind + ")", author: if doc.laboratory != none { doc.laboratory } else { () })
#set text(font: theme.font, size: theme.size, fill: theme.ink, lang: "en", region: "gb", hyphenate: false, number-width: "tabular")
#set par(leading: 0.56em, spacing: 0.95em)
#set list(spacing: 0.66em, tight: false, marker: text(fill: theme.accent)[•])
#set figure(numbering: none, gap: 0.6em)
#set page(
  paper: if doc.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: side-margin, top: 56pt, bottom: bottom-margin),
  header: text(size: 7.5pt, fill: theme.muted, grid(columns: (1fr, auto), doc.kind, marks.join(h(5pt)))),
  footer: text(size: 7.5pt, fill: theme.muted, grid(
    columns: (1fr, auto),
    row-gutter: 3.5pt,
    column-gutter: 10pt,
    grid.cell(colspan: 2, line(length: 100%, stroke: 0.3pt + theme.rule)),
    words(doc.control.identity),
    context [Page #counter(page).display() of #counter(page).final().first()],
    grid.cell(colspan: 2, text(size: 6.5pt, doc.control.fingerprint)),
  )),
)
#show title: set text(size: 17pt, weight: 600, fill: theme.accent)
#show heading: set text(weight: 600, fill: theme.accent)
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.8em)
#show heading.where(level: 2): set text(size: 10.2pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.65em)
#show figure: set block(above: 14pt, below: 14pt)
#show figure.caption: it => block(width: 100%, sticky: it.position == top, align(left, text(size: 8.5pt, it.body)))
#show: style

#let masthead = block(below: 1.3em, grid(
  columns: (1fr, auto),
  column-gutter: 14pt,
  {
    if doc.laboratory != none { block(below: 0.75em, text(size: 10.5pt, fill: theme.muted, words(doc.laboratory, longest: 40))) }
    show title: set block(above: 0pt)
    title(words(doc.title, longest: 28))
  },
  if sys.inputs.logo != none { image(sys.inputs.logo, width: 110pt, height: 38pt, fit: "contain", alt: "The laboratory's logo") },
))

// In two columns. To be measured it needs only its lines, and no number of a page.
#let contents(entries) = {
  set text(size: 9pt)
  heading(level: 1, outlined: false)[Contents]

  let half = calc.ceil(entries.len() / 2)
  let middle = label(entries.at(half).anchor)
  let sections = heading.where(level: 1)
  let lines(entries) = par(entries.map(numbered).join(linebreak()))
  grid(columns: (1fr, 1fr), column-gutter: 24pt, ..if pages == none {
    entries.chunks(half).map(lines)
  } else {
    (sections.before(middle, inclusive: false), sections.after(middle)).map(part => outline(title: none, target: part))
  })
}

#let show-item(item, slice) = {
  if item.kind == "masthead" { masthead } else if item.kind == "contents" { contents(item.entries) } else { show-block(item, slice: slice) }
}

// One page that shows how much a page holds, and endless ones with a pin above each item.
#let galley() = {
  set page(header: none, footer: none)
  place(top, metadata("page-top"))
  place(bottom, metadata("page-bottom"))
  block(height: 1pt)

  set page(height: auto)
  for (index, item) in doc.items.enumerate() {
    // Pages are set side by side, so each heading starts one. It also ends the last, for the space above it.
    if index > 0 and item.kind in ("section", "heading") {
      metadata("seam") + show-item(item + (anchor: none), whole) + pagebreak()
    }
    metadata("item") + show-item(item, whole)
  }
  metadata("item") + block(height: 1pt)
}

#let paged() = {
  for file in sys.inputs.attachments {
    pdf.attach(file.name, relationship: "data", mime-type: file.mime, description: file.description)
  }

  if doc.has_cover {
    masthead
    let entries = doc.fitted_contents
    let reserved = if entries == none { 0pt } else { 25pt + 11pt * calc.ceil(entries.len() / 2) }
    // Larger type if it has little to say, and smaller if it has much.
    show-fitted(doc.fitted, ((1.3, 0.66), (1, 1), (0.94, 1), (0.88, 1), (0.82, 1)), 1, reserved: reserved)
    if entries != none { contents(entries) }
  } else if doc.fitted != () {
    masthead
    // One page, or two in larger type: never a second page for a few lines.
    show list: block.with(breakable: false)
    show-fitted(doc.fitted, ((1, 1), (0.95, 1), (0.9, 1), (1.3, 1.7), (1.2, 1.7)), 1.12)
  }

  for (index, slices) in pages.enumerate() {
    if index > 0 or doc.fitted != () { pagebreak(weak: true) }
    for slice in slices { show-item(doc.items.at(slice.item), slice) }
  }
  for notice in sys.inputs.notices { callout((tone: "doubtful", title: "Warning.", text: notice)) }
}

#if pages == none { galley() } else { paged() }
