//! Sets the pairs of teammates aside, once the sheets have told the teams.

use super::membership::Membership;
use crate::record::{SimilarPair, Similarity, rank_pairs};
use std::collections::HashMap;

pub fn set_aside(similarity: &[Similarity], membership: &Membership) -> Vec<Similarity> {
    let mut team_by_upload = HashMap::new();
    for member in &membership.members {
        if let (Some(upload), Some(team)) = (&member.upload, &member.team) {
            team_by_upload.insert(upload, team);
        }
    }
    let mut problems = similarity.to_vec();
    for Similarity { programs, pairs, within_teams, .. } in &mut problems {
        let teams: Vec<_> = programs.iter().map(|program| team_by_upload.get(&program.name)).collect();
        let team_of = |at: usize| teams.get(at).copied().flatten();
        let is_one_team =
            |pair: &mut SimilarPair| team_of(pair.first).is_some() && team_of(pair.first) == team_of(pair.second);
        pairs.append(within_teams);
        rank_pairs(pairs);
        *within_teams = pairs.extract_if(.., is_one_team).collect();
    }
    problems
}
