//! Fills one page after another, each in the way that spoils it least.

use serde::Serialize;

use super::piece::{Breaking, Piece, Rank};

/// The sizes that a page's figures may have.
const SCALES: [f64; 6] = [1.0, 0.96, 0.92, 0.88, 0.84, 0.8];
/// For the space around a figure that has moved, which is not quite that measured. In points.
const SLACK: f64 = 9.0;
/// For the lines that Typst keeps together where it parts a long text itself. In points.
const LOST_IN_PARTING: f64 = 36.0;

// These are shares of a page.
/// A gap that nobody notices.
const SMALL_GAP: f64 = 0.12;
/// A gap that is worth a fresh start for the annexes.
const GAP_BEFORE_ANNEXES: f64 = 0.3;
/// A text or a row that is taller is left for Typst to part.
const TALLEST_WHOLE: f64 = 0.35;

/// A piece on a page, or some of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slice {
    /// Its position in the flow.
    pub item: usize,
    /// Its first row.
    pub from: usize,
    /// The row after its last, or `None` for all the rest.
    pub to: Option<usize>,
    /// The size of a figure's drawing.
    pub scale: f64,
}

impl Slice {
    /// All of an item, as it was measured.
    pub fn whole(item: usize) -> Self {
        Self {
            item,
            from: 0,
            to: None,
            scale: 1.0,
        }
    }
}

/// The slices on each page. `height` is that within the margins.
pub fn paginate(pieces: &[Piece], height: f64) -> Vec<Vec<Slice>> {
    let mut pages = Vec::new();
    let mut rest = Unplaced::default();

    while !rest.is_done(pieces) {
        let ways = Drift::ALL.map(|drift| SCALES.map(|scale| (drift, scale)));
        let filled = ways.as_flattened().iter().map(|(drift, scale)| {
            let empty = Sheet::new(pieces, height, rest.clone(), *scale);
            empty.filled(*drift)
        });
        let Some(best) = filled.min_by(|a, b| a.blemish().total_cmp(&b.blemish())) else {
            break;
        };

        rest = best.rest;
        pages.push(best.slices);
    }
    pages
}

/// How far text may go on past a figure that waits for the next page.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Drift {
    Nowhere,
    WithinTopic,
    WithinSection,
    /// A last resort.
    Anywhere,
}

impl Drift {
    const ALL: [Self; 4] = [
        Self::Nowhere,
        Self::WithinTopic,
        Self::WithinSection,
        Self::Anywhere,
    ];

    /// What it takes to pass a heading.
    fn past(rank: Rank) -> Self {
        match rank {
            Rank::Topic => Self::WithinSection,
            Rank::Section | Rank::Annexes => Self::Anywhere,
        }
    }

    /// As bad as a gap of this share of a page, beyond a small one.
    fn blemish(self) -> f64 {
        match self {
            Self::Nowhere => 0.0,
            Self::WithinTopic => 0.05,
            Self::WithinSection => 0.08,
            Self::Anywhere => 0.22,
        }
    }
}

/// What is still to be given a page.
#[derive(Clone, Default)]
struct Unplaced {
    /// The figures that text has passed.
    waiting: Vec<usize>,
    item: usize,
    row: usize,
}

impl Unplaced {
    fn is_done(&self, pieces: &[Piece]) -> bool {
        self.waiting.is_empty() && self.item == pieces.len()
    }
}

/// One way of filling a page.
struct Sheet<'a> {
    pieces: &'a [Piece],
    height: f64,
    scale: f64,
    slices: Vec<Slice>,
    used: f64,
    rest: Unplaced,
    drift: Drift,
}

impl<'a> Sheet<'a> {
    fn new(pieces: &'a [Piece], height: f64, rest: Unplaced, scale: f64) -> Self {
        Self {
            pieces,
            height,
            scale,
            slices: Vec::new(),
            used: 0.0,
            rest,
            drift: Drift::Nowhere,
        }
    }

    fn filled(mut self, drift: Drift) -> Self {
        while let Some(&figure) = self.rest.waiting.first() {
            if !self.take_figure(figure) {
                break;
            }
            self.rest.waiting.remove(0);
            self.used += SLACK;
        }

        self.drift = drift;
        while self.rest.item < self.pieces.len() && self.take_next() {
            (self.rest.item, self.rest.row) = (self.rest.item + 1, 0);
        }
        self.give_back_headings();
        self
    }

    /// Whether all of the next piece is dealt with, so that the page can go on.
    fn take_next(&mut self) -> bool {
        let item = self.rest.item;
        let piece = &self.pieces[item];
        let has_waiting = !self.rest.waiting.is_empty();
        if has_waiting && self.drift == Drift::Nowhere {
            return false;
        }

        match piece.breaking {
            Breaking::Heading(rank) => self.may_start(rank) && self.take_whole(piece.frame),
            Breaking::Figure if !has_waiting && self.take_figure(item) => true,
            Breaking::Figure if self.drift == Drift::Nowhere => false,
            Breaking::Figure => {
                self.rest.waiting.push(item);
                self.used += SLACK;
                true
            }
            Breaking::Rows(fewest) if !self.has_tall_row(piece) => self.take_rows(piece, fewest),
            Breaking::Footnote => {
                self.slices.push(Slice::whole(item));
                true
            }
            Breaking::Rows(_) | Breaking::Text => self.take_text(piece),
        }
    }

    fn room(&self) -> f64 {
        self.height - self.used
    }

    /// With nothing but headings, a page must take what comes next, whether or not it fits.
    fn is_bare(&self) -> bool {
        self.slices.iter().all(|slice| self.is_heading(slice))
    }

    fn is_heading(&self, slice: &Slice) -> bool {
        matches!(self.pieces[slice.item].breaking, Breaking::Heading(_))
    }

    fn has_tall_row(&self, piece: &Piece) -> bool {
        let tallest = TALLEST_WHOLE * self.height;
        piece.rows.iter().any(|row| *row > tallest)
    }

    fn may_start(&self, rank: Rank) -> bool {
        if rank == Rank::Annexes && self.room() < GAP_BEFORE_ANNEXES * self.height {
            return false;
        }
        let empties_a_heading = self.slices.last().is_some_and(|it| self.is_heading(it));
        self.rest.waiting.is_empty() || (self.drift >= Drift::past(rank) && !empties_a_heading)
    }

    fn take_whole(&mut self, height: f64) -> bool {
        let fits = height <= self.room() || self.is_bare();
        if fits {
            self.slices.push(Slice::whole(self.rest.item));
            self.used += height;
        }
        fits
    }

    /// A long one runs on by itself, and this sheet then stands for the page where it ends.
    fn take_text(&mut self, piece: &Piece) -> bool {
        let height = piece.height_from(0);
        let runs_on = height > TALLEST_WHOLE * self.height && self.rest.waiting.is_empty();
        if !runs_on || self.room() < SMALL_GAP * self.height {
            return self.take_whole(height);
        }

        self.slices.push(Slice::whole(self.rest.item));
        self.used += height;
        let repeated = if piece.rows.is_empty() {
            0.0
        } else {
            piece.frame
        };
        let lost = (LOST_IN_PARTING + repeated).min(self.height / 2.0);
        while self.used > self.height {
            self.used += lost - self.height;
        }
        true
    }

    fn take_figure(&mut self, item: usize) -> bool {
        let piece = &self.pieces[item];
        let drawing: f64 = piece.rows.iter().sum();
        let fitting = (self.room() - piece.frame) / drawing;
        if fitting < self.scale && !self.is_bare() {
            return false;
        }

        let scale = self.scale.min(fitting).max(SCALES[SCALES.len() - 1] / 2.0);
        self.slices.push(Slice {
            scale,
            ..Slice::whole(item)
        });
        self.used += piece.frame + scale * drawing;
        true
    }

    fn take_rows(&mut self, piece: &Piece, fewest: usize) -> bool {
        let (from, all) = (self.rest.row, piece.rows.len());
        let height_to = |to: usize| piece.height_from(from) - piece.rows[to..].iter().sum::<f64>();
        let fitting = (from..=all).rev().find(|to| height_to(*to) <= self.room());
        let fitting = fitting.unwrap_or(from);

        // A table is not parted to fill a small gap, if the next page can have it whole.
        let is_worth_parting =
            self.room() > SMALL_GAP * self.height || height_to(all) > self.height;
        let parted = fitting.min(all.saturating_sub(fewest));
        let is_urgent = self.is_bare() || self.room() > TALLEST_WHOLE * self.height;
        let to = match fitting {
            _ if fitting == all => all,
            _ if parted >= from + fewest && (is_worth_parting || fewest == 1) => parted,
            // Its rows are so tall that one or two are no scrap.
            _ if is_urgent => fitting.max(from + 1),
            _ => return false,
        };

        self.slices.push(Slice {
            from,
            to: (to < all).then_some(to),
            ..Slice::whole(self.rest.item)
        });
        self.used += height_to(to);
        self.rest.row = to;
        to == all
    }

    /// No page ends with a heading, unless the document does.
    fn give_back_headings(&mut self) {
        while !self.is_bare()
            && !self.rest.is_done(self.pieces)
            && let Some(&last) = self.slices.last().filter(|it| self.is_heading(it))
        {
            self.slices.pop();
            self.used -= self.pieces[last.item].frame;
            self.rest.waiting.retain(|figure| *figure < last.item);
            (self.rest.item, self.rest.row) = (last.item, 0);
        }
    }

    /// As the share of a page that, left empty, would look as bad.
    fn blemish(&self) -> f64 {
        /// A figure that loses a tenth of its size is as bad as a gap of this many tenths.
        const OF_SHRINKING: f64 = 0.9;

        let gap = if self.rest.is_done(self.pieces) {
            0.0
        } else {
            (self.room() / self.height - SMALL_GAP).max(0.0)
        };
        gap + self.drift.blemish() + OF_SHRINKING * (1.0 - self.scale)
    }
}
