//! One way of filling one page.

use super::drift::Drift;
use super::piece::{Breaking, Piece, Rank, Slice};

/// A figure that is taller than a page shrinks to fit, but no further than this.
const SMALLEST_SCALE: f64 = 0.4;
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

/// What is still to be given a page.
#[derive(Clone, Default)]
pub struct Unplaced {
    /// The figures that text has passed.
    waiting: Vec<usize>,
    item: usize,
    row: usize,
}

impl Unplaced {
    /// Whether nothing is.
    pub fn is_done(&self, pieces: &[Piece]) -> bool {
        self.waiting.is_empty() && self.item == pieces.len()
    }
}

/// The height of a page within its margins, and how much of that is to be left empty.
#[derive(Clone, Copy)]
pub struct TextArea {
    /// In points.
    pub height: f64,
    /// As a share of the height.
    pub reserve: f64,
}

/// A page, as it is filled.
pub struct PageFill<'a> {
    /// What is on it.
    pub slices: Vec<Slice>,
    /// What is left for the next.
    pub rest: Unplaced,
    pieces: &'a [Piece],
    height: f64,
    reserve: f64,
    used: f64,
    scale: f64,
    drift: Drift,
}

impl<'a> PageFill<'a> {
    /// An empty page for the `rest` of some pieces.
    pub fn new(pieces: &'a [Piece], area: TextArea, rest: Unplaced) -> Self {
        Self {
            slices: Vec::new(),
            rest,
            pieces,
            height: area.height,
            reserve: area.reserve * area.height,
            used: 0.0,
            scale: 1.0,
            drift: Drift::Nowhere,
        }
    }

    /// With all that fits, if its figures have this `scale` and may float so far.
    pub fn filled(mut self, drift: Drift, scale: f64) -> Self {
        (self.drift, self.scale) = (drift, scale);
        if !self.finish_table() {
            return self;
        }

        while let Some(&figure) = self.rest.waiting.first() {
            if !self.take_figure(figure) {
                break;
            }
            self.rest.waiting.remove(0);
            self.used += SLACK;
        }

        while self.rest.item < self.pieces.len() && self.take_next() {
            (self.rest.item, self.rest.row) = (self.rest.item + 1, 0);
        }
        self.give_back_headings();
        self
    }

    /// Takes the rest of a parted table and its notes, so that no figure stands inside it. Gives
    /// whether that all fits.
    fn finish_table(&mut self) -> bool {
        let pieces = self.pieces;
        let parted = pieces.get(self.rest.item).filter(|_| self.rest.row > 0);
        let Some((piece, Breaking::Rows(fewest))) = parted.map(|it| (it, it.breaking)) else {
            return true;
        };
        if !self.take_rows(piece, fewest) {
            return false;
        }

        (self.rest.item, self.rest.row) = (self.rest.item + 1, 0);
        while pieces
            .get(self.rest.item)
            .is_some_and(|it| it.breaking == Breaking::Footnote)
        {
            self.slices.push(Slice::whole(self.rest.item));
            self.rest.item += 1;
        }
        true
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
        self.height - self.reserve - self.used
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

    /// A long one runs on by itself, and this then stands for the page where it ends.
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

        let scale = self.scale.min(fitting).max(SMALLEST_SCALE);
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
        let mut room = self.room() - piece.frame;
        let fits = |row: &&f64| {
            room -= *row;
            room >= 0.0
        };
        let fitting = from + piece.rows[from..].iter().take_while(fits).count();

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

    /// The share of it that is used.
    pub fn fullness(&self) -> f64 {
        self.used / self.height
    }

    /// As the share of a page that, left empty, would look as bad.
    pub fn blemish(&self) -> f64 {
        /// A figure that loses a tenth of its size is as bad as a gap of this many tenths.
        const OF_SHRINKING: f64 = 0.9;
        /// What a gap has beyond this, on top of a small one, counts three times.
        const GLARING: f64 = 0.3;

        let gap = if self.rest.is_done(self.pieces) {
            0.0
        } else {
            (self.room() / self.height - SMALL_GAP).max(0.0)
        };
        let glaring = 2.0 * (gap - GLARING).max(0.0);
        gap + glaring + self.drift.blemish() + OF_SHRINKING * (1.0 - self.scale)
    }
}
