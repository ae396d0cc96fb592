//! What can be wrong with a code as written, and what to write instead.

use crate::diagnostic::quote;

/// One part of a cell that cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct CodeFault {
    /// The part, as the cell has it.
    pub text: String,
    /// What is wrong with it.
    pub flaw: CodeFlaw,
}

/// Why a code cannot be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CodeFlaw {
    /// It is none of the guideline's 28.
    UnknownCode,
    /// What follows the code is neither a strength nor points.
    UnknownStrength,
    /// A strength stands with no code before it.
    BareStrength,
    /// The code is said not to apply.
    NotMet,
    /// The cell has the code already.
    Repeated,
    /// Its points are of the other direction.
    WrongSign,
    /// Its points are not a whole number from 1 to 8.
    OddPoints,
    /// Its points are no strength of the scale, or end the cell and are the sum of its codes.
    MayBeTotal,
    /// A number follows it that may be points, a count or another code.
    BareNumber,
    /// It has two strengths, or a strength and points, that differ.
    TwoStrengths,
    /// It is said to stand alone, and cannot.
    CannotStandAlone,
    /// It runs into the next code, as in PS2/PM6.
    Unseparated,
}

impl CodeFault {
    /// What is wrong.
    pub fn message(&self) -> String {
        let text = quote(&self.text);
        match self.flaw {
            CodeFlaw::UnknownCode => format!("unknown ACMG code {text}"),
            CodeFlaw::UnknownStrength => format!("unknown strength in {text}"),
            CodeFlaw::BareStrength => format!("the strength {text} follows no code"),
            CodeFlaw::NotMet => format!("{text} names a code that was not applied"),
            CodeFlaw::Repeated => format!("the code {text} is given twice"),
            CodeFlaw::WrongSign => format!("the points of {text} have the wrong sign"),
            CodeFlaw::OddPoints => format!("the points of {text} cannot be used"),
            CodeFlaw::MayBeTotal => format!("the points of {text} may be the total of the cell"),
            CodeFlaw::BareNumber => format!("the number in {text} may not be points"),
            CodeFlaw::TwoStrengths => format!("{text} gives two different strengths"),
            CodeFlaw::CannotStandAlone => format!("{text} cannot stand alone"),
            CodeFlaw::Unseparated => format!("{text} may mean both codes, or either"),
        }
    }

    /// What to change.
    pub fn hint(&self) -> &'static str {
        match self.flaw {
            CodeFlaw::UnknownCode => {
                "the codes are PVS1, PS1 to PS4, PM1 to PM6, PP1 to PP5, BA1, BS1 to BS4 and BP1 \
                 to BP7: correct it, or move other words to another column"
            }
            CodeFlaw::UnknownStrength => {
                "write Supporting, Moderate, Strong, Very Strong or Stand Alone, as in \
                 PM2_Supporting, or points, as in PP3 (+2), and move other words to another column"
            }
            CodeFlaw::BareStrength => "join it to its code, as in PM2_Supporting",
            CodeFlaw::NotMet => "list only the codes that were met, and remove this one",
            CodeFlaw::Repeated => "give each code once, at the strength that was applied",
            CodeFlaw::WrongSign => {
                "pathogenic codes have positive points and benign ones negative, as in PP3 (+2) \
                 and BP4 (-2)"
            }
            CodeFlaw::OddPoints => {
                "a code has 1, 2, 3, 4 or 8 points: remove one that has none, and move a total to \
                 another column"
            }
            CodeFlaw::MayBeTotal => {
                "move a total to another column; a code's own points are 1, 2, 3, 4 or 8, and are \
                 plain in PP3_Moderate or PP3_3_points"
            }
            CodeFlaw::BareNumber => {
                "write points as in PP3 (+2) or PP3_2_points, and write each code in full"
            }
            CodeFlaw::TwoStrengths => {
                "keep one: supporting is 1 point, moderate 2, strong 4 and very strong 8"
            }
            CodeFlaw::CannotStandAlone => {
                "only benign codes other than BP4 stand alone: give this one a strength"
            }
            CodeFlaw::Unseparated => "put a comma between the codes that were applied",
        }
    }
}
