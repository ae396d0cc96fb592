//! A finished figure, or one part of it.

/// A picture, and the values behind its marks.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The whole picture, to stand as a file.
    pub svg: String,
    /// An unseen layer of SVG, for a web page to lay over it. Empty if no mark has values.
    pub values: String,
}
