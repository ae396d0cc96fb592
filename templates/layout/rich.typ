// Sets running text: a string, or a list of strings, links, formulas and the signs of notes.
#import "style.typ": theme

// Without pages, all is set on endless pages to be measured.
#let pages = json("pages.json")

#let term(it) = {
  let (kind, of) = (it.kind, it.at("of", default: none))
  if kind == "variable" {
    text(style: "italic", of) + h(0.03em)
  } else if kind == "operator" {
    h(0.25em) + of + h(0.25em)
  } else if kind == "times" {
    h(0.17em)
  } else if kind == "row" {
    of.map(term).join()
  } else if kind == "below" {
    term(of.at(0)) + sub(typographic: false, size: 0.72em, baseline: 0.2em, term(of.at(1)))
  } else if kind == "above" {
    term(of.at(0)) + super(typographic: false, size: 0.72em, baseline: -0.4em, term(of.at(1)))
  } else if kind == "fraction" {
    // The bar is level with a minus sign.
    box(inset: (x: 0.1em), baseline: 50% - 0.33em, grid(
      align: center,
      inset: (x: 0.15em, y: 0.27em),
      box(term(of.at(0))),
      grid.hline(stroke: 0.05em + theme.ink),
      box(term(of.at(1))),
    ))
  } else if of == "," {
    of + h(0.25em)
  } else {
    of
  }
}

// Typst's own equations need a font for mathematics. A figure can have alternative text without one.
#let formula(run) = {
  if run.formula.kind == "variable" { return term(run.formula) }
  box({
    show figure: it => it.body
    figure(box(term(run.formula)), kind: "formula", supplement: none, outlined: false, alt: run.text)
  })
}

#let is-formula(run) = type(run) == dictionary and "formula" in run

// Takes no width, and makes its line as tall as a formula makes the first line of `value`.
#let level-with(value) = if type(value) == array {
  let first = value.position(is-formula)
  let starts-line = first == 0 or (first == 1 and type(value.first()) == str and value.first().len() < 40)
  if starts-line { box(width: 0pt, hide(box(width: 30em, term(value.at(first).formula)))) }
}

#let mention(run) = {
  let quiet = underline(stroke: 0.4pt + theme.muted.lighten(35%), offset: 0.2em, run.text)
  box(if pages == none { quiet } else { link(label(run.link), quiet) })
}

// A word longer than `longest` gets places to break, or it would run over its neighbour.
#let words(value, longest: 66) = {
  if type(value) == array { return value.map(run => words(run, longest: longest)).join() }
  if type(value) == dictionary {
    if "link" in value { return mention(value) }
    if "formula" in value { return formula(value) }
    return super(typographic: false, size: 0.8em, h(0.1em) + value.sign + h(0.2em))
  }

  // A pattern takes long to compile, so it is made only where it may match.
  if value.len() <= longest or value.split().all(word => word.len() <= longest) { return value }
  show regex("\S{" + str(longest + 1) + ",}"): word => {
    word.text.clusters().chunks(3).map(chunk => box(chunk.join())).join()
  }
  value
}
