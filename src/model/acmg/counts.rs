//! Counts of variants by old class and new.

use serde::{Deserialize, Serialize};

use super::class::{AcmgClass, Crossing};

const CLASSES: usize = AcmgClass::ALL.len();

/// How many variants go from each class to each, with those that stay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<ClassCount>", into = "Vec<ClassCount>")]
pub struct ClassCounts([[u32; CLASSES]; CLASSES]);

/// The variants of one old class and one new.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassCount {
    /// The class that they had.
    pub old_class: AcmgClass,
    /// The class that they would have.
    pub new_class: AcmgClass,
    /// How many they are.
    pub count: u32,
}

impl ClassCounts {
    /// Counts one more variant.
    pub fn add(&mut self, old: AcmgClass, new: AcmgClass) {
        self.0[old as usize][new as usize] += 1;
    }

    /// The variants of one old class and one new.
    pub fn get(&self, old: AcmgClass, new: AcmgClass) -> usize {
        self.0[old as usize][new as usize] as usize
    }

    /// Each pair of classes that has a variant, by old class and then by new.
    pub fn cells(&self) -> impl Iterator<Item = ClassCount> {
        let cell = |old_class: AcmgClass, new_class: AcmgClass| ClassCount {
            old_class,
            new_class,
            count: self.0[old_class as usize][new_class as usize],
        };
        AcmgClass::ALL
            .into_iter()
            .flat_map(move |old| AcmgClass::ALL.map(|new| cell(old, new)))
            .filter(|cell| cell.count > 0)
    }

    /// All variants, changed or not.
    pub fn total(&self) -> usize {
        self.sum(|_, _| true)
    }

    /// The variants whose class changes.
    pub fn changed(&self) -> usize {
        self.sum(|old, new| old != new)
    }

    /// The variants that enter likely pathogenic, or that leave it.
    pub fn crossing(&self, way: Crossing) -> usize {
        self.sum(|old, new| old.crossing(new) == Some(way))
    }

    fn sum(&self, counts: impl Fn(AcmgClass, AcmgClass) -> bool) -> usize {
        self.cells()
            .filter(|cell| counts(cell.old_class, cell.new_class))
            .map(|cell| cell.count as usize)
            .sum()
    }
}

impl From<Vec<ClassCount>> for ClassCounts {
    fn from(cells: Vec<ClassCount>) -> Self {
        let mut counts = Self::default();
        for cell in cells {
            counts.0[cell.old_class as usize][cell.new_class as usize] = cell.count;
        }
        counts
    }
}

impl From<ClassCounts> for Vec<ClassCount> {
    fn from(counts: ClassCounts) -> Self {
        counts.cells().collect()
    }
}
