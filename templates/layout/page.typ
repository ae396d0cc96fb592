// Sets a document on paper. Every string comes in as data, so none is ever read as markup.
#import "style.typ": style, theme

#let doc = sys.inputs.document
#let tones = (plain: theme.accent, good: theme.good, doubtful: theme.doubtful, bad: theme.bad)

// A word longer than `longest` gets places to break, or it would run over its neighbour.
#let words(value, longest: 66) = {
  if value.len() <= longest { return value }
  show regex("\S{" + str(longest + 1) + ",}"): word => {
    word.text.clusters().chunks(3).map(chunk => box(chunk.join())).join()
  }
  value
}

#let caption(item) = figure.caption(position: if item.kind == "table" { top } else { bottom }, {
  if item.label != "" { text(weight: 600, item.label + ". ") }
  words(item.caption)
})

#let cell(value, width) = {
  let main = words(value.text, longest: width.longest_word)
  if value.tone == "plain" { main } else { text(weight: 600, fill: tones.at(value.tone), main) }
  if value.detail != "" {
    if value.text != "" { linebreak() }
    text(size: 0.824em, fill: theme.muted, words(value.detail, longest: width.longest_word))
  }
}

#let data-table(item) = {
  let body = table(
    columns: item.widths.map(width => width.points * 1fr),
    align: (x, y) => (if item.columns.at(x).numeric { right } else { left }) + (if y == 0 { bottom } else { top }),
    // Words that follow numbers need a wider gap to read as another column.
    inset: (x, y) => (x: 3.5pt, y: 0.38em) + if x > 0 and item.columns.at(x - 1).numeric and not item.columns.at(x).numeric { (left: 10.5pt) },
    stroke: (x, y) => (
      top: if y <= 1 { 0.6pt + theme.ink } else { 0.3pt + theme.rule },
      bottom: if y == 0 or y == item.rows.len() { 0.6pt + theme.ink } else { 0.3pt + theme.rule },
    ),
    table.header(..item.columns.zip(item.widths).map(((column, width)) => {
      text(weight: 600, words(column.title, longest: width.longest_word))
    })),
    ..item.rows.map(row => row.zip(item.widths).map(((value, width)) => cell(value, width))).flatten(),
  )
  set text(size: 0.894em)
  set par(leading: 0.42em)
  set table.cell(breakable: item.rows.any(row => row.any(value => value.text.len() + value.detail.len() > 600)))
  show figure: set block(breakable: item.rows.len() > 11 or item.rows.any(row => row.any(value => value.text.len() > 300)))
  if item.caption == "" { block(above: 1.3em, below: 1.3em, body) } else { figure(body, kind: table, caption: caption(item)) }
}

#let signatures(rows) = block(breakable: false, above: 1.8em, below: 1.5em, grid(
  columns: (1fr,) * rows.len(),
  column-gutter: 14pt,
  row-gutter: 3.5pt,
  ..rows.map(((role, name)) => [#text(weight: 600, role + ":") #words(name, longest: 24)]),
  ..rows.map(_ => block(height: 2.7em, width: 100%, stroke: (bottom: 0.5pt + theme.ink))),
  ..rows.map(_ => text(size: 7pt, fill: theme.muted)[Signature and date]),
))

// Lines that must survive being copied: none is broken, and no footer comes between them.
#let code-lines(value) = block(width: 100%, inset: (x: 8pt, y: 6pt), fill: theme.wash, breakable: false, layout(room => {
  set text(size: 0.9em, ligatures: false, kerning: false)
  let lines = value.split("\n").join(linebreak())
  context {
    let scale = calc.min(1, 0.98 * room.width / measure(lines).width)
    par(text(size: scale * 1em, lines), justify: false)
  }
}))

#let show-block(item, level: 2) = {
  if item.kind == "heading" {
    show heading.where(level: 1): set text(size: 11pt)
    show heading.where(level: 1): set block(above: 1.25em, below: 0.65em)
    heading(level: level, outlined: false, bookmarked: true, item.text)
  } else if item.kind == "paragraph" and item.role == "finding" {
    block(sticky: true, par(text(size: 1.1em, fill: theme.accent, words(item.text))))
  } else if item.kind == "paragraph" and item.role == "note" {
    par(text(size: 0.9em, fill: theme.muted, words(item.text)))
  } else if item.kind == "paragraph" and item.role == "code" {
    code-lines(item.text)
  } else if item.kind == "paragraph" {
    par(words(item.text))
  } else if item.kind == "callout" {
    let colour = tones.at(item.tone)
    block(width: 100%, inset: (x: 8pt, y: 6pt), fill: colour.lighten(93%), stroke: (left: 2pt + colour), breakable: item.text.len() > 900, par({
      if item.title != "" { text(weight: 600, fill: colour, words(item.title) + " ") }
      words(item.text)
    }))
  } else if item.kind == "list" {
    list(..item.items.map(words))
  } else if item.kind == "facts" {
    block(grid(
      columns: (88pt, 1fr),
      column-gutter: 6pt,
      row-gutter: 0.78em,
      ..item.rows.map(((name, value)) => (text(fill: theme.muted, words(name, longest: 18)), words(value))).flatten(),
    ))
  } else if item.kind == "table" {
    data-table(item)
  } else if item.kind == "figure" {
    let picture = image(bytes(item.svg), format: "svg", width: 100%, alt: item.alt)
    figure(picture, kind: image, caption: if item.caption != "" { caption(item) })
  } else if item.kind == "signatures" {
    signatures(item.rows)
  }
}

#let show-section(section) = {
  let number = if section.number != "" { box(width: 1.5em, section.number) }
  if section.title != "" { heading(level: 1, number + section.title) }
  // PDF/UA allows no heading level to be skipped.
  for item in section.blocks { show-block(item, level: if section.title == "" { 1 } else { 2 }) }
}

#let side-margin = if doc.paper == "letter" { 65pt } else { 57pt }
#let bottom-margin = 62pt

// Sets a section at the first of `scales` that keeps it on this page or, if none does, at `otherwise`.
#let show-fitted(section, scales, otherwise) = context {
  let at(scale) = {
    set text(size: theme.size * scale)
    set par(leading: 0.56em * scale, spacing: 0.95em * scale)
    set list(spacing: 0.7em * scale)
    show heading.where(level: 1): set block(above: 1.3em * scale)
    show heading.where(level: 2): set block(above: 1.3em * scale * scale)
    show-section(section)
  }
  let room = page.height - bottom-margin - here().position().y - 24pt
  let fits(scale) = measure(at(scale), width: page.width - 2 * side-margin).height <= room
  let scale = scales.find(fits)
  at(if scale == none { otherwise } else { scale })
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

#for file in sys.inputs.attachments {
  pdf.attach(file.name, relationship: "data", mime-type: file.mime, description: file.description)
}

#block(below: 1.3em, grid(
  columns: (1fr, auto),
  column-gutter: 14pt,
  {
    if doc.laboratory != none { block(below: 0.75em, text(size: 10.5pt, fill: theme.muted, words(doc.laboratory, longest: 40))) }
    show title: set block(above: 0pt)
    title(words(doc.title, longest: 28))
  },
  if sys.inputs.logo != none { image(sys.inputs.logo, width: 110pt, height: 38pt, fit: "contain", alt: "The laboratory's logo") },
))

#for section in doc.sections {
  if section.is_cover {
    show-fitted(section, (1, 0.94, 0.88, 0.82), 1)
    pagebreak(weak: true)
    if doc.sections.len() > 8 {
      set text(size: 9pt)
      heading(level: 1, outlined: false)[Contents]
      outline(title: none, depth: 1)
    }
  } else if doc.sections.len() == 1 {
    // One page, or two in larger type: never a second page for a few lines.
    show list: block.with(breakable: false)
    show-fitted(section, (1, 0.95), 1.12)
  } else {
    show-section(section)
  }
}

#for notice in sys.inputs.notices { show-block((kind: "callout", tone: "doubtful", title: "Warning.", text: notice)) }
