//! Reads the heights of things from the pins that the layout leaves as it sets them.

use typst::foundations::Value;
use typst::introspection::{MetadataElem, Tag};
use typst::layout::{Frame, FrameItem};
use typst_layout::PagedDocument;

use super::piece::{Breaking, Piece};

/// A document as measured, in points.
pub struct Galley {
    /// The height of a page within its margins.
    pub page: f64,
    /// One for each item of the flow.
    pub pieces: Vec<Piece>,
}

/// One of the layout's pins.
struct Pin {
    name: String,
    /// From the top of its page, until the pages are joined.
    depth: f64,
}

impl Galley {
    /// `None` if a style has hidden or moved so much that the pins make no sense.
    pub fn read(set: &PagedDocument, breakings: &[Breaking]) -> Option<Self> {
        let mut pins = Vec::new();
        for page in set.pages() {
            collect(&page.frame, 0.0, &mut pins);
        }
        let pins = without_seams(pins);

        let named = |name| pins.iter().filter(move |pin| pin.name == name);
        let page = named("page-bottom").next()?.depth - named("page-top").next()?.depth;

        let tops: Vec<f64> = named("item").map(|pin| pin.depth).collect();
        if tops.len() != breakings.len() + 1 || !tops.is_sorted() || page <= 0.0 {
            return None;
        }

        let within = pins.split(|pin| pin.name == "item").skip(1);
        let mut pieces: Vec<Piece> = Vec::new();
        for ((breaking, ends), inside) in breakings.iter().zip(tops.windows(2)).zip(within) {
            let rows = inside.windows(2).map(|pair| pair[1].depth - pair[0].depth);
            let rows: Vec<f64> = rows.collect();
            let mut frame = ends[1] - ends[0] - rows.iter().sum::<f64>();

            if *breaking == Breaking::Footnote
                && let Some(last_row) = pieces.last_mut().and_then(|it| it.rows.last_mut())
            {
                *last_row += std::mem::take(&mut frame);
            }
            pieces.push(Piece {
                breaking: *breaking,
                frame,
                rows,
            });
        }
        Some(Self { page, pieces })
    }
}

/// Joins the endless pages: the pin after a seam stands where the seam does.
fn without_seams(pins: Vec<Pin>) -> Vec<Pin> {
    let mut joined = Vec::new();
    let (mut shift, mut seam) = (0.0, None);

    for Pin { name, depth } in pins {
        if let Some(seam) = seam.take() {
            shift = seam - depth;
        }
        if name == "seam" {
            seam = Some(depth + shift);
        } else {
            joined.push(Pin {
                name,
                depth: depth + shift,
            });
        }
    }
    joined
}

fn collect(frame: &Frame, top: f64, pins: &mut Vec<Pin>) {
    for (position, item) in frame.items() {
        let depth = top + position.y.to_pt();
        match item {
            FrameItem::Group(group) => collect(&group.frame, depth, pins),
            FrameItem::Tag(Tag::Start(content, _)) => {
                let metadata = content.to_packed::<MetadataElem>();
                if let Some(Value::Str(name)) = metadata.map(|it| &it.value) {
                    let name = name.to_string();
                    pins.push(Pin { name, depth });
                }
            }
            _ => {}
        }
    }
}
