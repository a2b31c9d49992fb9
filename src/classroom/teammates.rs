//! Teammates, whose programs are no pair however alike they are.

use super::membership::Membership;
use crate::record::{SimilarPair, Similarity, rank_pairs};
use std::collections::HashMap;

pub fn team_by_upload(membership: &Membership) -> HashMap<String, String> {
    membership.members.iter().filter_map(|member| member.upload.clone().zip(member.team.clone())).collect()
}

/// Moves their pairs to `within_teams`, and back from there if they are no longer a team.
pub fn set_aside(similarity: &[Similarity], membership: &Membership) -> Vec<Similarity> {
    let team_by_upload = team_by_upload(membership);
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
