// Sets each kind of block, or a slice of one: some of its rows, or a figure at some scale.
#import "style.typ": theme
#import "rich.typ": is-formula, level-with, words

#let tones = (plain: theme.accent, good: theme.good, doubtful: theme.doubtful, bad: theme.bad)
#let whole = (from: 0, to: none, scale: 1)

// Measuring finds a pin at the top of each row and drawing, and one at the bottom of the last.
#let pin = metadata("row")

#let anchored(item, body) = if item.anchor == none { body } else { [#body#label(item.anchor)] }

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

#let rows-of(item, rows) = {
  let inset = 0.38em
  let cells(row) = {
    let cells = row.zip(item.widths).map(((value, width)) => cell(value, width))
    cells.at(0) = pin + cells.at(0)
    cells
  }
  table(
    columns: item.widths.map(width => width.points * 1fr),
    align: (x, y) => (if item.columns.at(x).numeric { right } else { left }) + (if y == 0 { bottom } else { top }),
    // Words that follow numbers need a wider gap to read as another column.
    inset: (x, y) => (x: 3.5pt, y: inset) + if x > 0 and item.columns.at(x - 1).numeric and not item.columns.at(x).numeric { (left: 10.5pt) },
    stroke: (x, y) => (
      top: if y <= 1 { 0.6pt + theme.ink } else { 0.3pt + theme.rule },
      bottom: if y == 0 or y == rows.len() { 0.6pt + theme.ink } else { 0.3pt + theme.rule },
    ),
    table.header(..item.columns.zip(item.widths).map(((column, width)) => {
      text(weight: 600, words(column.title, longest: width.longest_word))
    })),
    ..rows.map(cells).flatten(),
  )
  place(dy: inset, pin)
}

#let data-table(item, slice) = {
  let body = rows-of(item, item.rows.slice(slice.from, slice.to))
  set text(size: 0.894em)
  set par(leading: 0.42em)
  // A slice from the plan is known to fit, or to need parting. Elsewhere a short table stays whole.
  show figure: set block(breakable: "item" in slice or item.rows.len() > 11)

  if item.caption == "" and item.label == "" {
    block(above: 1.3em, below: 1.3em, body)
  } else if slice.from > 0 {
    figure(body, kind: table, caption: caption(item + (label: item.label + ", continued", caption: "")))
  } else {
    anchored(item, figure(body, kind: table, caption: caption(item)))
  }
}

#let drawing(item, slice) = {
  let picture = image(bytes(item.svg), format: "svg", width: slice.scale * 100%, alt: item.alt)
  let pinned = block(width: 100%, place(pin) + picture + place(pin))
  let has-caption = item.caption != "" or item.label != ""
  anchored(item, figure(pinned, kind: image, caption: if has-caption { caption(item) }))
}

#let facts(item, slice) = block({
  let rows = item.rows.slice(slice.from, slice.to)
  // Paragraphs need more between them than lines do.
  let gap = if item.rows.any(((name, value)) => type(value) == array and value.any(is-formula)) { 1.15em } else { 0.78em }
  let name-of(name, value) = text(fill: theme.muted, words(name, longest: 18)) + level-with(value)
  grid(
    columns: (88pt, 1fr),
    column-gutter: 6pt,
    row-gutter: gap,
    ..rows.map(((name, value)) => (pin + name-of(name, value), words(value))).flatten(),
  )
  place(dy: gap, pin)
})

#let bullets(items) = block({
  list(..items.map(item => pin + words(item)))
  place(dy: 0.66em, pin)
})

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

#let paragraph(item) = {
  if item.role == "finding" {
    par(text(size: 1.1em, fill: theme.accent, words(item.text)))
  } else if item.role == "note" {
    par(text(size: 0.9em, fill: theme.muted, words(item.text)))
  } else if item.role == "footnote" {
    v(0.55em, weak: true)
    block(below: 1.4em, par(leading: 0.42em, text(size: 0.8em, fill: theme.muted, words(item.text))))
  } else if item.role == "code" {
    code-lines(item.text)
  } else {
    par(words(item.text))
  }
}

#let callout(item) = {
  let colour = tones.at(item.tone)
  block(width: 100%, inset: (x: 8pt, y: 6pt), fill: colour.lighten(93%), stroke: (left: 2pt + colour), breakable: item.text.len() > 900, par({
    if item.title != "" { text(weight: 600, fill: colour, words(item.title) + " ") }
    words(item.text)
  }))
}

#let numbered(section) = if section.number != "" { box(width: 1.5em, section.number) } + section.title

#let show-block(item, slice: whole, larger: 1) = {
  if item.kind == "section" {
    anchored(item, if item.title == "" { metadata(none) } else { heading(level: 1, numbered(item)) })
  } else if item.kind == "heading" {
    show heading.where(level: 1): set text(size: 11pt * larger)
    show heading.where(level: 1): set block(above: 1.25em, below: 0.65em)
    heading(level: item.level, outlined: false, bookmarked: true, words(item.text))
  } else if item.kind == "paragraph" {
    paragraph(item)
  } else if item.kind == "callout" {
    callout(item)
  } else if item.kind == "list" {
    bullets(item.items.slice(slice.from, slice.to))
  } else if item.kind == "facts" {
    facts(item, slice)
  } else if item.kind == "table" {
    data-table(item, slice)
  } else if item.kind == "figure" {
    drawing(item, slice)
  } else if item.kind == "signatures" {
    signatures(item.rows)
  }
}
