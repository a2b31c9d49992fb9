//! Gives an upload to every member of the team that handed it in.

use super::names::UniqueNames;
use super::teams::{Team, Teams};
use super::{Member, Membership, PeopleList};
use crate::model::{Contestant, Finding, text};
use std::collections::{HashMap, HashSet};

/// What came in from one team, as indices of the class's members.
#[derive(Clone, Default)]
struct TeamUploads {
    /// The uploads under the team's name.
    joint: Vec<usize>,
    /// The uploads under a member's name.
    personal: Vec<usize>,
}

impl TeamUploads {
    fn is_empty(&self) -> bool {
        self.joint.is_empty() && self.personal.is_empty()
    }
}

/// The people who get an upload that is not under their own name.
struct Share {
    /// The index of the member who stands for the upload.
    uploader: usize,
    rows: Vec<usize>,
    /// Whether it is under their team's name, and not a teammate's.
    is_joint: bool,
}

/// Adds the authors of each team's upload to the class. `named_teams` has the team that each member is named after.
pub fn share_uploads(
    membership: &mut Membership,
    teams: &Teams,
    list: &mut PeopleList,
    named_teams: &[Option<usize>],
    findings: &mut Vec<Finding>,
) {
    let mut uploads = vec![TeamUploads::default(); teams.teams.len()];
    let mut present_rows = HashSet::new();
    for (index, member) in membership.members.iter_mut().enumerate() {
        if let Some(team) = named_teams[index] {
            uploads[team].joint.push(index);
            continue;
        }
        let Some(row) = list.row_of(member) else { continue };
        let Some(team) = teams.team_of_row[row] else { continue };
        if member.may_be_for_group {
            uploads[team].joint.push(index);
        } else {
            member.team = Some(teams.teams[team].name.clone());
            uploads[team].personal.push(index);
            present_rows.insert(row);
        }
    }
    let mut shares: HashMap<usize, Share> = HashMap::new();
    for (team, uploads) in teams.teams.iter().zip(&uploads) {
        let absent: Vec<usize> = team.rows.iter().copied().filter(|row| !present_rows.contains(row)).collect();
        if let Some(share) = find_share(team, uploads, absent, &mut membership.members, list, findings) {
            shares.insert(share.uploader, share);
        }
    }
    if list.system.is_none() {
        question_similar_teams(teams, &uploads, list);
    }
    insert_authors(membership, list, shares);
}

/// Asks whether a team without an upload is a slip for one with: `red.` may be for `red`, though `C#` is not for `C`.
fn question_similar_teams(teams: &Teams, uploads: &[TeamUploads], list: &mut PeopleList) {
    for similar in teams.by_key.values() {
        let Some(&present) = similar.iter().find(|&&team| !uploads[team].is_empty()) else { continue };
        let question = format!("whether they are in the team {}", text::name(&teams.teams[present].name));
        for &team in similar.iter().filter(|&&team| uploads[team].is_empty()) {
            for &row in &teams.teams[team].rows {
                list.team_questions.insert(row, question.clone());
            }
        }
    }
}

/// Finds which of a team's `absent` rows are authors of its upload. The others get an open question.
fn find_share(
    team: &Team,
    uploads: &TeamUploads,
    absent: Vec<usize>,
    members: &mut [Member],
    list: &mut PeopleList,
    findings: &mut Vec<Finding>,
) -> Option<Share> {
    let all: Vec<usize> = uploads.joint.iter().chain(&uploads.personal).copied().collect();
    let uploader = *all.first()?;
    let distinct_uploads = all.iter().map(|&index| members[index].shared_upload()).collect::<HashSet<_>>().len();
    let is_joint = !uploads.joint.is_empty();
    let question = format!("whether they share an upload of the team {}", text::name(&team.name));
    // Older versions of Moodle give each member a copy of the team's upload.
    let are_copies = list.system.is_some() && !is_joint && absent.is_empty();
    if distinct_uploads > 1 && !are_copies {
        let names = text::names(all.iter().map(|&index| &members[index].contestant.name), 10);
        let warning = Finding::warning(format!("the team {} has several uploads: {names}", text::name(&team.name)));
        findings.push(warning.help("remove all but one, or enter overrides"));
        for &index in &uploads.personal {
            members[index].open_questions.push(question.clone());
            members[index].has_competing_upload = is_joint;
        }
    }
    let mut rows = Vec::new();
    for row in absent {
        let is_author = if is_joint {
            uploads.joint.len() == 1
        } else {
            // Moodle lists those who are in no group under one name, but it shows who handed in.
            distinct_uploads == 1 && (list.system.is_none() || list.rows[row].has_submitted)
        };
        if is_author {
            rows.push(row);
        } else {
            list.team_questions.insert(row, question.clone());
        }
    }
    if rows.is_empty() { None } else { Some(Share { uploader, rows, is_joint }) }
}

/// Puts authors after the upload that they share, or in its place if it bears their team's name.
fn insert_authors(membership: &mut Membership, list: &PeopleList, mut shares: HashMap<usize, Share>) {
    let mut names = UniqueNames::new(&membership.members, list);
    let mut members = Vec::new();
    for (index, uploader) in std::mem::take(&mut membership.members).into_iter().enumerate() {
        let Some(Share { rows, is_joint, .. }) = shares.remove(&index) else {
            members.push(uploader);
            continue;
        };
        if is_joint {
            names.release(&uploader.contestant.name);
            membership.team_uploads.push(uploader.contestant.clone());
        } else {
            members.push(uploader.clone());
        }
        for row in rows {
            let name = names.unique(&list.rows[row].name, &list.rows[row].ids);
            members.push(coauthor(name, &uploader, is_joint, list, row));
        }
    }
    membership.members = members;
}

/// The member for the person in `row`, who shares the upload of `uploader`.
fn coauthor(name: String, uploader: &Member, is_joint: bool, list: &PeopleList, row: usize) -> Member {
    let listed = &list.rows[row];
    let mut contestant =
        Contestant { name, ids: listed.ids.clone(), team: listed.team.clone(), ..uploader.contestant.clone() };
    if !is_joint && uploader.team_upload.is_none() {
        contestant.feedback_folder = None;
    }
    let mut member = Member {
        contestant,
        person: list.people[row].clone(),
        upload: uploader.upload.clone(),
        shared_folder: uploader.shared_folder.clone(),
        is_coauthor: true,
        team: listed.team.clone(),
        team_upload: if is_joint { uploader.upload.clone() } else { uploader.team_upload.clone() },
        has_work: uploader.has_work,
        ..Member::default()
    };
    member.link_to_row(list, row);
    member
}
