//! The grades of several assignments, joined by person.

use super::Points;

/// A row for each person, with a cell for each assignment.
pub struct TermSheet {
    pub assignments: Vec<TermAssignment>,
    /// How many assignments are left out of each total.
    pub drop_count: usize,
    pub rows: Vec<TermRow>,
}

pub struct TermAssignment {
    pub name: String,
    pub max_score: Points,
    /// What a full score adds to a total.
    pub weight: Points,
}

pub struct TermRow {
    pub name: String,
    pub id: Option<String>,
    pub cells: Vec<TermCell>,
    pub total: TermTotal,
    /// What the cells do not say, such as the name that an upload bore.
    pub notes: Vec<String>,
}

/// One person's score for one assignment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TermCell {
    Final(Points),
    /// They handed in nothing, which counts as 0.
    Missing,
    Pending {
        so_far: Points,
        bounds: Bounds,
    },
    /// A JE, or an upload that was not graded.
    Unjudged(Bounds),
    /// It is not known which of the assignment's rows is theirs, if any is.
    Unmatched(Bounds),
}

/// The least and the most that something can come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub least: Points,
    pub most: Points,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TermTotal {
    Final(WeightedSum),
    /// Some cell is not final. The bounds are in percent.
    Open(Bounds),
}

/// The scores that count, each scaled to its assignment's weight.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightedSum {
    pub earned: Points,
    pub out_of: Points,
    /// The indices of the assignments that do not count, in order.
    pub dropped: Vec<usize>,
}

impl Bounds {
    pub fn exactly(points: Points) -> Self {
        Self { least: points, most: points }
    }

    pub fn up_to(most: Points) -> Self {
        Self { least: Points::ZERO, most }
    }
}

impl TermCell {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Final(points) => Bounds::exactly(points),
            Self::Missing => Bounds::exactly(Points::ZERO),
            Self::Pending { bounds, .. } | Self::Unjudged(bounds) | Self::Unmatched(bounds) => bounds,
        }
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Final(_) | Self::Missing)
    }
}

impl TermRow {
    pub fn is_unjudged(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, TermCell::Unjudged(_)))
    }
}

impl WeightedSum {
    pub fn percent(&self) -> Points {
        (self.earned * Points::from(100)).divided_by(self.out_of)
    }
}
