//! How much the page that is signed may say. Later sections repeat all that it leaves out.

/// The most that the page shows of each thing.
#[derive(Clone, Copy)]
pub(super) struct PageRoom {
    /// The rows in the table of margins, and in that of criteria.
    pub rows: usize,
    /// The findings on levels of evidence and on performance.
    pub findings: usize,
    /// The requirements that differ from the baseline's.
    pub requirements: usize,
    /// The variants to review that are named.
    pub variants: usize,
}

impl PageRoom {
    /// For a comparison of ordinary size.
    const AMPLE: Self = Self {
        rows: 5,
        findings: 3,
        requirements: 3,
        variants: 2,
    };

    /// The first room whose contents take no more than one page, given the `share` that they take.
    pub fn widest(share: impl Fn(Self) -> f64) -> Self {
        /// Past this, a second page is needed whatever is left out.
        const HOPELESS: f64 = 1.15;

        let nearly_fits = |room: &Self| share(*room) < HOPELESS;
        Self::tightening()
            .find(|room| share(*room) <= 1.0)
            .or_else(|| Self::tightening().last().filter(nearly_fits))
            .unwrap_or(Self::AMPLE)
    }

    fn tightening() -> impl Iterator<Item = Self> {
        const SAVINGS: [fn(&mut PageRoom); 8] = [
            |_| {},
            |room| room.rows = 3,
            |room| room.findings = 1,
            |room| room.requirements = 1,
            |room| room.rows = 2,
            |room| room.variants = 0,
            |room| room.findings = 0,
            |room| room.rows = 1,
        ];

        SAVINGS.into_iter().scan(Self::AMPLE, |room, save| {
            save(room);
            Some(*room)
        })
    }
}
