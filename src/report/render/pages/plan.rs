//! Fills one page after another, each in the way that spoils it least.

use super::drift::Drift;
use super::fill::{PageFill, TextArea, Unplaced};
use super::piece::{Piece, Slice};

/// The sizes that a page's figures may have.
const SCALES: [f64; 6] = [1.0, 0.96, 0.92, 0.88, 0.84, 0.8];
/// How many of the last pages may be set more loosely, so that the very last has enough.
const LOOSENED: [usize; 4] = [6, 3, 12, usize::MAX];
/// The share of each of those that may be left empty.
const RESERVES: [f64; 9] = [0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.13, 0.16, 0.2];
/// A page with less on it looks half empty.
const FULL_ENOUGH: f64 = 0.58;

/// The slices on each page. `height` is that within the margins, in points.
pub fn paginate(pieces: &[Piece], height: f64) -> Vec<Vec<Slice>> {
    let emptiest = |pages: &[PageFill<'_>]| {
        let shares = pages.iter().map(PageFill::fullness);
        shares.fold(FULL_ENOUGH, f64::min)
    };
    let mut chosen = pages_of(pieces, height, |_| 0.0);
    let count = chosen.len();

    let loosenings = LOOSENED.map(|last| RESERVES.map(|reserve| (last, reserve)));
    for &(last, reserve) in loosenings.as_flattened() {
        if emptiest(&chosen) >= FULL_ENOUGH {
            break;
        }
        let first = count.saturating_sub(last);
        let looser = pages_of(
            pieces,
            height,
            |page| if page >= first { reserve } else { 0.0 },
        );
        if looser.len() <= count && emptiest(&looser) > emptiest(&chosen) {
            chosen = looser;
        }
    }
    chosen.into_iter().map(|page| page.slices).collect()
}

/// `reserve` gives the share to leave empty of the page at each position.
fn pages_of(pieces: &[Piece], height: f64, reserve: impl Fn(usize) -> f64) -> Vec<PageFill<'_>> {
    let ways = Drift::ALL.map(|drift| SCALES.map(|scale| (drift, scale)));
    let mut pages = Vec::new();
    let mut rest = Unplaced::default();

    while !rest.is_done(pieces) {
        let reserve = reserve(pages.len());
        let area = TextArea { height, reserve };
        let fill = |&(drift, scale)| PageFill::new(pieces, area, rest.clone()).filled(drift, scale);
        let filled = ways.as_flattened().iter().map(fill);
        let Some(best) = filled.min_by(|a, b| a.blemish().total_cmp(&b.blemish())) else {
            break;
        };

        rest = best.rest.clone();
        pages.push(best);
    }
    pages
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::piece::{Breaking, Rank};
    use super::*;

    const PAGE: f64 = 700.0;

    fn piece(breaking: Breaking, frame: f64, rows: &[f64]) -> Piece {
        Piece {
            breaking,
            frame,
            rows: rows.into(),
        }
    }

    fn text(height: f64) -> Piece {
        piece(Breaking::Text, height, &[])
    }

    fn heading(rank: Rank) -> Piece {
        piece(Breaking::Heading(rank), 20.0, &[])
    }

    fn figure(height: f64) -> Piece {
        piece(Breaking::Figure, 20.0, &[height])
    }

    fn tight(pieces: &[Piece]) -> Vec<Vec<Slice>> {
        let pages = pages_of(pieces, PAGE, |_| 0.0).into_iter();
        pages.map(|page| page.slices).collect()
    }

    fn items(pages: &[Vec<Slice>]) -> Vec<Vec<usize>> {
        let of_page = |page: &Vec<Slice>| page.iter().map(|slice| slice.item).collect();
        pages.iter().map(of_page).collect()
    }

    #[test]
    fn a_figure_that_nearly_fits_shrinks() {
        let pages = tight(&[text(200.0), text(200.0), figure(290.0), text(200.0)]);

        assert_eq!(items(&pages), [vec![0, 1, 2], vec![3]]);
        assert_eq!(pages[0][2].scale, 0.96);
    }

    #[test]
    fn text_passes_a_figure_that_does_not_fit() {
        let pages = tight(&[text(200.0), text(200.0), figure(500.0), text(200.0)]);
        assert_eq!(items(&pages), [vec![0, 1, 3], vec![2]]);
    }

    #[test]
    fn the_next_section_waits_for_it_unless_half_the_page_would_be_empty() {
        let after = |height| {
            let next = heading(Rank::Section);
            items(&tight(&[
                text(200.0),
                text(height),
                figure(650.0),
                next,
                text(150.0),
            ]))
        };

        assert_eq!(after(240.0)[0], [0, 1]);
        assert_eq!(after(100.0)[0], [0, 1, 3, 4]);
    }

    #[test]
    fn a_table_takes_three_rows_to_the_next_page() {
        // 33 of its 34 rows would fit.
        let pages = tight(&[piece(Breaking::Rows(3), 40.0, &[20.0; 34])]);
        assert_eq!((pages[0][0].to, pages[1][0].from), (Some(31), 31));
    }

    #[test]
    fn the_annexes_start_a_page_only_after_a_full_one() {
        let after = |last| {
            let annex = heading(Rank::Annexes);
            tight(&[text(200.0), text(200.0), text(last), annex, text(50.0)]).len()
        };
        assert_eq!([after(20.0), after(150.0)], [1, 2]);
    }

    #[test]
    fn earlier_pages_give_way_to_a_last_that_has_too_little() {
        let pages = paginate(&vec![text(20.0); 5 * 35 + 2], PAGE);

        assert_eq!(pages.len(), 6);
        assert!(pages.iter().all(|page| page.len() > 35 / 2));
    }

    fn any_piece() -> impl Strategy<Value = Piece> {
        let ranks = [Rank::Topic, Rank::Section, Rank::Annexes];
        let rows = |tallest: f64| prop::collection::vec(10.0..tallest, 1..60);
        prop_oneof![
            (0..3_usize).prop_map(move |rank| heading(ranks[rank])),
            (10.0..1500.0).prop_map(text),
            (50.0..900.0).prop_map(figure),
            rows(30.0).prop_map(|rows| piece(Breaking::Rows(3), 40.0, &rows)),
            rows(300.0).prop_map(|rows| piece(Breaking::Rows(3), 40.0, &rows)),
        ]
    }

    proptest! {
        #[test]
        fn every_row_is_placed_once(pieces in prop::collection::vec(any_piece(), 0..40)) {
            let slices = paginate(&pieces, PAGE).concat();

            for item in 0..pieces.len() {
                let mut next = Some(0);
                for slice in slices.iter().filter(|slice| slice.item == item) {
                    prop_assert_eq!(Some(slice.from), next);
                    next = slice.to;
                }
                prop_assert_eq!(next, None);
            }
        }
    }
}
