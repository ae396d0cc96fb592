//! The counts that the data must give: table 1 of Gunning et al. 2021, consensus rows included.

/// How one tool does on one dataset.
pub struct Tool {
    /// The pathogenic and the benign variants that it calls rightly.
    pub right: [usize; 2],
    /// The spread of pathogenic variants' hidden scores; that of benign ones is 1. It sets the AUC.
    pub spread: f64,
    /// The power that draws its false alarms towards the threshold. At 1 they stay as they are.
    pub crowding: f64,
}

/// One of the paper's datasets.
pub struct Design {
    /// Each source's pathogenic and benign variants.
    pub sources: &'static [(&'static str, [usize; 2])],
    /// How many genes its variants lie in.
    pub genes: usize,
    /// SIFT, PolyPhen-2, REVEL, ClinPred and GAVIN.
    pub tools: [Tool; 5],
    /// By class, the variants that SIFT and PolyPhen-2 both call rightly; then those of REVEL and
    /// ClinPred.
    pub both_right: [[usize; 2]; 2],
}

impl Design {
    /// The variants of a class: 0 is pathogenic, and 1 benign.
    pub fn size(&self, class: usize) -> usize {
        self.sources.iter().map(|source| source.1[class]).sum()
    }
}

const fn tool(pathogenic: usize, benign: usize, spread: f64) -> Tool {
    Tool {
        right: [pathogenic, benign],
        spread,
        crowding: 1.0,
    }
}

/// Variants from public databases.
pub const OPEN: Design = Design {
    sources: &[("", [2745, 5735])],
    genes: 900,
    tools: [
        tool(2302, 3857, 0.7),
        tool(2387, 4177, 1.0),
        tool(2394, 5445, 0.95),
        tool(2469, 5731, 2.26),
        tool(2615, 5611, 1.0),
    ],
    both_right: [[2240, 3410], [2233, 5442]],
};

/// Variants from diagnostic sequencing.
pub const CLINICAL: Design = Design {
    sources: &[
        ("DDD", [687, 533]),
        ("Diagnostic", [452, 28]),
        ("Amish", [0, 57]),
    ],
    genes: 320,
    tools: [
        tool(1031, 212, 1.0),
        tool(1021, 211, 1.0),
        // So REVEL alone, at a slightly stricter threshold, does about as well as with ClinPred.
        Tool {
            crowding: 1.7,
            ..tool(983, 370, 0.87)
        },
        tool(1107, 167, 0.95),
        tool(1100, 157, 1.0),
    ],
    both_right: [[960, 135], [973, 142]],
};
