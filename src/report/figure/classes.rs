//! A grid of old class against new, in which the edge of likely pathogenic stands out.

use plotters::element::Rectangle;
use plotters::style::Color;
use serde_json::json;

use super::canvas::{self, Canvas, Drawn, WIDTH};
use super::drawing::Drawing;
use super::elements::Polyline;
use super::lettering::{LINE_SPACING, Lettering};
use super::theme::{Colour, GREY, INK, NAVY, RULE, RUST, Stroke, WASH, WHITE};
use super::values::Tip;
use crate::model::OldNew;
use crate::model::acmg::{AcmgClass, ClassCounts, Crossing};
use crate::report::{codes, fixed, format};
use crate::stats::partition::Point;

const CLASSES: usize = AcmgClass::ALL.len();

const GRID_LEFT: f64 = 92.0;
const GRID_TOP: f64 = 38.0;
const CELL_WIDTH: f64 = 50.0;
const CELL_HEIGHT: f64 = 19.0;
const GRID_RIGHT: f64 = GRID_LEFT + CELL_WIDTH * CLASSES as f64;
const GRID_BOTTOM: f64 = GRID_TOP + CELL_HEIGHT * CLASSES as f64;

const COLUMNS_TITLE_MIDDLE: f64 = 6.0;
const LAST_HEADING_LINE: f64 = GRID_TOP - 7.0;
const MOST_HEADING_LINES: usize = 2;

const KEY_LEFT: f64 = GRID_RIGHT + 14.0;
const KEY_SPACING: f64 = 25.0;
const SWATCH: f64 = 9.0;
const KEY_TEXT_LEFT: f64 = KEY_LEFT + SWATCH + 5.0;

const GRID_LINE: Stroke = Stroke::solid(RULE, 0.5);
const EDGE: Stroke = Stroke::solid(INK, 1.0);

/// What becomes of the variants in one cell.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Crosses(Crossing),
    Moves,
    Stays,
}

/// A figure of `counts`, with a row for each old class. `titles` say whose classes they are, such
/// as "As classified" and "Under SOP 12".
pub fn draw(counts: &ClassCounts, titles: OldNew<&str>) -> Drawing {
    canvas::to_drawing(GRID_BOTTOM + 2.0, |figure| {
        let canvas = &canvas::over(figure);
        draw_headings(canvas, titles)?;
        for old in AcmgClass::ALL.into_iter().rev() {
            for new in AcmgClass::ALL.into_iter().rev() {
                let (classes, count) = (OldNew { old, new }, counts.get(old, new));
                draw_cell(canvas, classes, count)?;
                give_values(canvas, classes, count, titles)?;
            }
        }
        draw_edge(canvas)?;
        draw_key(canvas, counts)
    })
}

/// Pathogenic comes first, down the rows and along the columns.
fn place(class: AcmgClass) -> f64 {
    (CLASSES - 1 - class as usize) as f64
}

fn corner(classes: OldNew<AcmgClass>) -> Point {
    [
        GRID_LEFT + CELL_WIDTH * place(classes.new),
        GRID_TOP + CELL_HEIGHT * place(classes.old),
    ]
}

fn draw_headings(canvas: &Canvas, titles: OldNew<&str>) -> Drawn {
    let over_columns = Lettering::CENTRE.bold();
    let title = over_columns.fit(titles.new, GRID_RIGHT - GRID_LEFT);
    let middle = (GRID_LEFT + GRID_RIGHT) / 2.0;
    canvas.draw(&over_columns.text(&title, [middle, COLUMNS_TITLE_MIDDLE]))?;
    draw_heading(
        canvas,
        Lettering::LEFT.bold(),
        titles.old,
        0.0,
        GRID_LEFT - 4.0,
    )?;

    for class in AcmgClass::ALL {
        let name = format::capitalised(codes::class(class));
        let [left, top] = corner(OldNew::from_fn(|_| class));
        draw_heading(
            canvas,
            Lettering::CENTRE,
            &name,
            left + CELL_WIDTH / 2.0,
            CELL_WIDTH,
        )?;
        canvas.draw(&Lettering::LEFT.text(&name, [0.0, top + CELL_HEIGHT / 2.0]))?;
    }
    Ok(())
}

/// Its last line is just above the grid.
fn draw_heading(canvas: &Canvas, lettering: Lettering, text: &str, x: f64, room: f64) -> Drawn {
    let lines = lettering.wrap(text, room, MOST_HEADING_LINES);
    let rise = LINE_SPACING * lines.len().saturating_sub(1) as f64;
    lettering.draw_lines(canvas, &lines, [x, LAST_HEADING_LINE - rise])
}

fn draw_cell(canvas: &Canvas, classes: OldNew<AcmgClass>, count: usize) -> Drawn {
    let fate = Fate::of(classes);
    let is_blank = count == 0 && fate != Fate::Stays;
    let colour = if is_blank { WHITE } else { fate.colour() };

    let [left, top] = corner(classes);
    let corners = [[left, top], [left + CELL_WIDTH, top + CELL_HEIGHT]];
    canvas.draw(&Rectangle::new(corners, colour.filled()))?;
    canvas.draw(&Rectangle::new(corners, GRID_LINE.undashed()))?;
    if is_blank {
        return Ok(());
    }

    let lettering = match fate {
        Fate::Stays => Lettering::CENTRE.coloured(GREY),
        _ => Lettering::CENTRE.bold().coloured(colour.contrasting()),
    };
    let middle = [left + CELL_WIDTH / 2.0, top + CELL_HEIGHT / 2.0];
    canvas.draw(&lettering.text(&format::count(count), middle))
}

fn give_values(
    canvas: &Canvas,
    classes: OldNew<AcmgClass>,
    count: usize,
    titles: OldNew<&str>,
) -> Drawn {
    let [left, top] = corner(classes);
    let cell = canvas::corners([left, top], [left + CELL_WIDTH, top + CELL_HEIGHT]);
    Tip::about(fixed::say("tip_variants", json!({"count": count})))
        .with(titles.old, codes::class(classes.old))
        .with(titles.new, codes::class(classes.new))
        .within(canvas, &cell)
}

fn draw_edge(canvas: &Canvas) -> Drawn {
    let [x, y] = corner(OldNew::from_fn(|_| AcmgClass::Uncertain));
    canvas.draw(&Polyline::new([[x, GRID_TOP], [x, GRID_BOTTOM]], EDGE))?;
    canvas.draw(&Polyline::new([[GRID_LEFT, y], [GRID_RIGHT, y]], EDGE))
}

fn draw_key(canvas: &Canvas, counts: &ClassCounts) -> Drawn {
    let entries = [
        (Fate::Crosses(Crossing::Enters), "class_key_enters"),
        (Fate::Crosses(Crossing::Leaves), "class_key_leaves"),
        (Fate::Moves, "class_key_moves"),
        (Fate::Stays, "class_key_stays"),
    ];

    for (row, (fate, block)) in entries.into_iter().enumerate() {
        let top = GRID_TOP + KEY_SPACING * row as f64;
        let corners = [[KEY_LEFT, top], [KEY_LEFT + SWATCH, top + SWATCH]];
        canvas.draw(&Rectangle::new(corners, fate.colour().filled()))?;
        canvas.draw(&Rectangle::new(corners, GRID_LINE.undashed()))?;

        let text = fixed::say(block, json!({"count": fate.count(counts)}));
        let lines = Lettering::LEFT.wrap(&text, WIDTH - KEY_TEXT_LEFT, MOST_HEADING_LINES);
        Lettering::LEFT.draw_lines(canvas, &lines, [KEY_TEXT_LEFT, top + SWATCH / 2.0])?;
    }
    Ok(())
}

impl Fate {
    fn of(OldNew { old, new }: OldNew<AcmgClass>) -> Self {
        match old.crossing(new) {
            Some(way) => Self::Crosses(way),
            None if old == new => Self::Stays,
            None => Self::Moves,
        }
    }

    fn colour(self) -> Colour {
        match self {
            Self::Crosses(Crossing::Enters) => RUST,
            Self::Crosses(Crossing::Leaves) => NAVY,
            Self::Moves => GREY.tint(0.35),
            Self::Stays => WASH,
        }
    }

    fn count(self, counts: &ClassCounts) -> usize {
        counts
            .cells()
            .filter(|cell| Self::of([cell.old_class, cell.new_class].into()) == self)
            .map(|cell| cell.count as usize)
            .sum()
    }
}
