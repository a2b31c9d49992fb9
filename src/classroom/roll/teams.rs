//! Gives an upload to every member of the team that handed it in.

use super::{List, Member, Names, Roll};
use crate::classroom::matching::only;
use crate::classroom::people::{Person, without_id};
use crate::classroom::sheet::is_digits;
use crate::model::{Contestant, Finding, System, text};
use std::collections::{BTreeSet, HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

pub struct Teams {
    teams: Vec<Team>,
    team_of_row: Vec<Option<usize>>,
    by_key: HashMap<String, Vec<usize>>,
    /// For each name and id, the teams of those who have it.
    teams_of_people: HashMap<String, BTreeSet<Option<usize>>>,
}

struct Team {
    name: String,
    rows: Vec<usize>,
}

/// What came in from one team, by places in the class.
#[derive(Clone, Default)]
struct Uploads {
    /// Under the team's name.
    joint: Vec<usize>,
    /// Under a member's name.
    personal: Vec<usize>,
}

impl Uploads {
    fn is_empty(&self) -> bool {
        self.joint.is_empty() && self.personal.is_empty()
    }
}

/// The people who get an upload that is not under their own name.
struct Share {
    rows: Vec<usize>,
    /// Whether it is under their team's name, and not a teammate's.
    is_joint: bool,
}

impl Teams {
    pub fn of(list: &List) -> Self {
        let (mut teams, mut team_of_row) = (Vec::<Team>::new(), Vec::new());
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        let mut places = HashMap::new();
        for (row, listing) in list.rows.iter().enumerate() {
            let Some(name) = &listing.team else {
                team_of_row.push(None);
                continue;
            };
            let spelling = if list.system.is_some() { name.clone() } else { typed_spelling(name) };
            let team = *places.entry(spelling).or_insert(teams.len());
            if team == teams.len() {
                teams.push(Team { name: name.clone(), rows: Vec::new() });
                by_key.entry(key(name)).or_default().push(team);
            }
            teams[team].rows.push(row);
            team_of_row.push(Some(team));
        }
        let mut teams_of_people: HashMap<String, BTreeSet<Option<usize>>> = HashMap::new();
        for (person, team) in list.people.iter().zip(&team_of_row) {
            for key in person.name_keys.iter().chain(&person.id_keys) {
                teams_of_people.entry(key.clone()).or_default().insert(*team);
            }
        }
        Self { teams, team_of_row, by_key, teams_of_people }
    }

    /// The team whose name an upload bears.
    pub fn named_by(&self, member: &Member, list: &List) -> Option<usize> {
        let is_traced = member.gradebook_row.is_some() && !member.may_be_for_group;
        if !member.is_uploader() || is_traced || member.contestant.system == Some(System::Gradescope) {
            return None;
        }
        let name = &member.contestant.name;
        let team = self.called(name).or_else(|| self.called(without_id(name).0))?;
        // Moodle names every folder of a team assignment after the group.
        if list.system == Some(System::Moodle) && member.contestant.system == list.system {
            return Some(team);
        }
        // The name may be an outsider's as well, and Canvas adds the id of one member.
        let as_uploaded = Person::of_contestant(&member.contestant);
        let mut keys = as_uploaded.name_keys;
        if member.contestant.system == Some(System::Canvas) {
            keys.extend(as_uploaded.id_keys);
        }
        let mut bearers = keys.iter().filter_map(|key| self.teams_of_people.get(key));
        bearers.all(|teams| teams.contains(&Some(team))).then_some(team)
    }

    /// The team whose number is all that an upload is known by.
    pub fn numbered_like(&self, member: &Member) -> Option<usize> {
        let Contestant { name, system, .. } = &member.contestant;
        self.called(name).filter(|_| is_digits(name) && system.is_none())
    }

    /// Whether every numbered upload could be a team's, while one could as well be an outsider's.
    pub fn clash_with_ids(&self, members: &[Member], bearers: &[Option<usize>]) -> bool {
        let mut numbered = members.iter().zip(bearers).filter(|(member, _)| is_digits(&member.contestant.name));
        numbered.clone().all(|(member, _)| self.numbered_like(member).is_some())
            && numbered.any(|(member, team)| team.is_none() && member.gradebook_row.is_none())
    }

    fn called(&self, name: &str) -> Option<usize> {
        let simplified = key(name);
        let short = simplified.strip_prefix("team").or(simplified.strip_prefix("group")).unwrap_or(&simplified);
        let similar = self.by_key.get(&simplified).or_else(|| self.by_key.get(short))?;
        if let [team] = similar[..] {
            return Some(team);
        }
        // `Team 1.1` and `Team 11` differ only in what the key leaves out.
        only(similar.iter().copied().take(64).filter(|&team| self.teams[team].name.replace('_', " ") == name))
    }

    /// `bearers` has the team that each member of the class is named after, if any.
    pub fn add_authors(
        &self,
        roll: &mut Roll,
        list: &mut List,
        bearers: &[Option<usize>],
        findings: &mut Vec<Finding>,
    ) {
        let mut uploads = vec![Uploads::default(); self.teams.len()];
        let mut present = HashSet::new();
        for (at, member) in roll.members.iter_mut().enumerate() {
            let row = list.row_of(member);
            match (bearers[at], row.and_then(|row| self.team_of_row[row])) {
                (Some(team), _) => uploads[team].joint.push(at),
                (None, Some(team)) if member.may_be_for_group => uploads[team].joint.push(at),
                (None, Some(team)) => {
                    member.team = Some(self.teams[team].name.clone());
                    uploads[team].personal.push(at);
                    present.extend(row);
                }
                (None, None) => {}
            }
        }
        let mut shares: HashMap<usize, Share> = HashMap::new();
        for (team, uploads) in self.teams.iter().zip(&uploads) {
            let absent: Vec<usize> = team.rows.iter().copied().filter(|row| !present.contains(row)).collect();
            if let Some((at, rows)) = share(team, uploads, absent, &mut roll.members, list, findings) {
                shares.insert(at, Share { rows, is_joint: !uploads.joint.is_empty() });
            }
        }
        if list.system.is_none() {
            self.doubt_similar_teams(&uploads, list);
        }
        insert_authors(roll, list, shares);
    }

    /// `red.` may be a slip for `red`, though `C#` is not one for `C`.
    fn doubt_similar_teams(&self, uploads: &[Uploads], list: &mut List) {
        for similar in self.by_key.values() {
            let Some(&present) = similar.iter().find(|&&team| !uploads[team].is_empty()) else { continue };
            let doubt = format!("whether they are in the team {}", text::name(&self.teams[present].name));
            for &team in similar.iter().filter(|&&team| uploads[team].is_empty()) {
                list.team_doubts.extend(self.teams[team].rows.iter().map(|&row| (row, doubt.clone())));
            }
        }
    }
}

/// The upload that the `absent` of a team are authors of, and which of them are. Notes the doubts about the others.
fn share(
    team: &Team,
    uploads: &Uploads,
    absent: Vec<usize>,
    members: &mut [Member],
    list: &mut List,
    findings: &mut Vec<Finding>,
) -> Option<(usize, Vec<usize>)> {
    let all: Vec<usize> = uploads.joint.iter().chain(&uploads.personal).copied().collect();
    let first = *all.first()?;
    let distinct: HashSet<_> = all.iter().map(|&at| members[at].shared_upload().map(str::to_owned)).collect();
    let doubt = format!("whether they share an upload of the team {}", text::name(&team.name));
    // Older versions of Moodle give each member a copy of the team's upload.
    let are_copies = list.system.is_some() && uploads.joint.is_empty() && absent.is_empty();
    if distinct.len() > 1 && !are_copies {
        let names = text::names(all.iter().map(|&at| &members[at].contestant.name), 10);
        let warning = Finding::warning(format!("the team {} has several uploads: {names}", text::name(&team.name)));
        findings.push(warning.help("remove all but one, or enter overrides"));
        for &at in &uploads.personal {
            members[at].doubts.push(doubt.clone());
            members[at].has_rival_upload = !uploads.joint.is_empty();
        }
    }
    let (authors, others): (Vec<usize>, Vec<usize>) = match uploads.joint.len() {
        1 => (absent, Vec::new()),
        // Moodle lists those who are in no group under one name, but it shows who handed in.
        0 if distinct.len() == 1 => {
            absent.iter().partition(|&&row| list.system.is_none() || list.rows[row].has_submitted)
        }
        _ => (Vec::new(), absent),
    };
    list.team_doubts.extend(others.into_iter().map(|row| (row, doubt.clone())));
    if authors.is_empty() { None } else { Some((first, authors)) }
}

/// Puts authors after the upload that they share, or in its place if it bears their team's name.
fn insert_authors(roll: &mut Roll, list: &List, mut shares: HashMap<usize, Share>) {
    let mut names = Names::new(&roll.members, list);
    let mut members = Vec::new();
    for (at, uploader) in std::mem::take(&mut roll.members).into_iter().enumerate() {
        let Some(Share { rows, is_joint }) = shares.remove(&at) else {
            members.push(uploader);
            continue;
        };
        if is_joint {
            names.taken.remove(&uploader.contestant.name);
            roll.team_uploads.push(uploader.contestant.clone());
        } else {
            members.push(uploader.clone());
        }
        for row in rows {
            let name = names.unique(&list.rows[row].name, &list.rows[row].ids);
            members.push(author(name, &uploader, is_joint, list, row));
        }
    }
    roll.members = members;
}

fn author(name: String, uploader: &Member, is_joint: bool, list: &List, row: usize) -> Member {
    let listing = &list.rows[row];
    let mut contestant =
        Contestant { name, ids: listing.ids.clone(), team: listing.team.clone(), ..uploader.contestant.clone() };
    if !is_joint && uploader.team_upload.is_none() {
        contestant.feedback_folder = None;
    }
    let mut member = Member {
        contestant,
        person: list.people[row].clone(),
        upload: uploader.upload.clone(),
        shared_folder: uploader.shared_folder.clone(),
        is_coauthor: true,
        team: listing.team.clone(),
        team_upload: if is_joint { uploader.upload.clone() } else { uploader.team_upload.clone() },
        has_work: uploader.has_work,
        ..Member::default()
    };
    member.take_row(list, row);
    member
}

/// A roster is typed by hand, so `Red  Owls` and `red owls` are one team.
fn typed_spelling(name: &str) -> String {
    let letters: String = name.nfkc().flat_map(char::to_lowercase).collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A team's name as it compares with a folder's. One that is all symbols stays as it is.
fn key(name: &str) -> String {
    match text::simplified(name) {
        simplified if simplified.is_empty() => name.to_owned(),
        simplified => simplified,
    }
}
