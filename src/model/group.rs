//! The tree that turns the results of cases into one score.

use super::Points;

#[derive(Clone, Debug)]
pub struct Group {
    /// Empty for the root.
    pub name: String,
    /// In test order.
    pub children: Vec<Node>,
    pub scoring: Scoring,
    /// Earlier groups that have to pass whole; otherwise this one is skipped and scores nothing.
    pub requires: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// An index into the problem's cases.
    Case(usize),
    Group(Group),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scoring {
    Sum,
    /// These points if every child is accepted.
    AllOrNothing(Points),
}

impl Group {
    pub fn new(name: &str, children: Vec<Node>, scoring: Scoring) -> Self {
        Self { name: name.to_owned(), children, scoring, requires: Vec::new() }
    }
}
