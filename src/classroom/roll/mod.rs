//! Who is in the class, and whose each upload is: the uploads joined with the gradebook and the roster.

mod absence;
mod list;
mod teams;

pub use list::List;

use super::matching;
use super::people::Person;
use crate::model::{Contestant, Finding, NO_UPLOAD, System, text};
use crate::record::{MatchedRow, Record};
use std::collections::{HashMap, HashSet};

/// A person who gets a row in the reports, or an upload that could not be traced to one.
#[derive(Clone, Default)]
pub struct Member {
    pub contestant: Contestant,
    pub person: Person,
    /// Their names in the roster and the gradebook.
    pub aliases: Vec<String>,
    /// The name that the results have their upload under.
    pub upload: Option<String>,
    /// Whether the results do not list them, since a team or a teammate handed in for them.
    pub is_coauthor: bool,
    pub team: Option<String>,
    /// The name of their upload, if it is a team's.
    pub team_upload: Option<String>,
    pub has_work: bool,
    /// When they handed in, as it is written.
    pub submitted: Option<String>,
    pub roster_row: Option<usize>,
    pub gradebook_row: Option<usize>,
    /// What has to be settled before they get 0 for a problem that they have no program for.
    pub doubts: Vec<String>,
    /// Whether their team handed in another upload than their own.
    pub has_rival_upload: bool,
    /// Where the download itself gives one folder to several contestants, as Gradescope's does.
    shared_folder: Option<String>,
    /// Whether Canvas gave the upload their id and another name, as it does for a group.
    may_be_for_group: bool,
}

pub struct Roll<'a> {
    pub members: Vec<Member>,
    pub gradebook: Option<List<'a>>,
    pub roster: Option<List<'a>>,
    /// The uploads that bear a team's name, and are shown under their authors' instead.
    pub team_uploads: Vec<Contestant>,
    /// People whose uploads the download lists but does not hold.
    absent_uploads: Vec<Person>,
}

impl<'a> Roll<'a> {
    /// `uploads` are the contestants in `results` that are to be shown.
    pub fn new(
        results: &Record,
        uploads: &[Contestant],
        mut gradebook: Option<List<'a>>,
        mut roster: Option<List<'a>>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut with_work = results.contestants_with_work();
        with_work.extend(results.ungraded.iter().map(|one| one.name.as_str()));
        let members = uploads.iter().map(|one| Member::uploader(one, with_work.contains(one.name.as_str()))).collect();
        let absent_uploads = absence::absent_uploads(&results.findings);
        let mut roll = Self { members, gradebook: None, roster: None, team_uploads: Vec::new(), absent_uploads };
        // The gradebook comes first: it has both the download's ids and the roster's, and so tells namesakes apart.
        for list in [&mut gradebook, &mut roster].into_iter().flatten() {
            roll.join(list, findings);
        }
        if let Some(roster) = roster.as_ref().filter(|roster| roster.path.is_some()) {
            roll.enrol_absent(roster);
        }
        (roll.gradebook, roll.roster) = (gradebook, roster);
        roll.find_gradebook_rows_through_roster();
        roll.date_uploads();
        roll.doubt_absences(findings);
        roll
    }

    fn join(&mut self, list: &mut List, findings: &mut Vec<Finding>) {
        let teams = teams::Teams::of(list);
        let mut bearers: Vec<_> = self.members.iter().map(|member| teams.named_by(member, list)).collect();
        let mut personal: Vec<usize> = (0..self.members.len()).filter(|&at| bearers[at].is_none()).collect();
        if teams.clash_with_ids(&self.members, &bearers) {
            let warning = Finding::warning("the uploads are named by numbers that are both teams' and people's ids");
            findings.push(warning.help("rename the uploads, as in `team 1`, or rename the teams"));
            let is_numbered = |at: usize| teams.numbered_like(&self.members[at]).is_some();
            personal.retain(|&at| !is_numbered(at));
            (0..bearers.len()).filter(|&at| is_numbered(at)).for_each(|at| bearers[at] = None);
        }
        let rows = list.rows_of(&personal.iter().map(|&at| &self.members[at]).collect::<Vec<_>>());
        for (at, row) in personal.into_iter().zip(rows) {
            if let Some(row) = row {
                self.members[at].take_row(list, row);
            }
        }
        teams.add_authors(self, list, &bearers, findings);
    }

    fn enrol_absent(&mut self, roster: &List) {
        let present: HashSet<usize> = self.members.iter().filter_map(|member| member.roster_row).collect();
        let mut names = Names::new(&self.members, roster);
        for (row, listing) in roster.rows.iter().enumerate().filter(|(row, _)| !present.contains(row)) {
            let contestant = Contestant {
                name: names.unique(&listing.name, &listing.ids),
                ids: listing.ids.clone(),
                upload: Some(NO_UPLOAD.to_owned()),
                ..Contestant::default()
            };
            self.members.push(Member::listed(contestant, roster, row));
        }
    }

    /// For the absent, for teammates, and for uploads that only the roster could tell the author of.
    fn find_gradebook_rows_through_roster(&mut self) {
        let (Some(gradebook), Some(roster)) = (&self.gradebook, &self.roster) else { return };
        let taken: HashSet<usize> = self.members.iter().filter_map(|member| member.gradebook_row).collect();
        // Those who have their row take part too, as they show how the two lists write names and ids.
        let enrolled: Vec<(usize, &Person)> = (self.members.iter().enumerate())
            .filter_map(|(at, member)| Some((at, &roster.people[member.roster_row?])))
            .collect();
        let people: Vec<&Person> = enrolled.iter().map(|(_, person)| *person).collect();
        let rows = matching::pair(&people, &gradebook.people.iter().collect::<Vec<_>>());
        for ((at, listed), row) in enrolled.into_iter().zip(rows) {
            let member = &mut self.members[at];
            // Where an upload's own id is not in the gradebook, a name that matches the roster does not outweigh that.
            if let Some(row) = row
                && member.gradebook_row.is_none()
                && !taken.contains(&row)
                && (!gradebook.knows_by_id(member) || listed.shares_id(&member.person_as_uploaded()))
            {
                member.take_row(gradebook, row);
            }
        }
    }

    /// The download's time counts, then the roster's, then the gradebook's, then a teammate's.
    fn date_uploads(&mut self) {
        let mut times: HashMap<String, String> = HashMap::new();
        for member in &mut self.members {
            member.submitted.clone_from(&member.contestant.submitted);
            for list in [&self.roster, &self.gradebook].into_iter().flatten() {
                if let (None, Some(row)) = (&member.submitted, list.row_of(member)) {
                    member.submitted.clone_from(&list.rows[row].submitted);
                }
            }
            if let (Some(upload), Some(time)) = (&member.upload, &member.submitted) {
                times.entry(upload.clone()).or_insert_with(|| time.clone());
            }
        }
        for member in self.members.iter_mut().filter(|member| member.submitted.is_none()) {
            member.submitted = member.upload.as_ref().and_then(|upload| times.get(upload)).cloned();
        }
    }

    /// The rows of `list` that later runs need: those of the uploads' authors, and those that say that an upload is
    /// missing.
    pub fn matched_rows(&self, list: Option<&List>) -> Vec<MatchedRow> {
        let Some(list) = list else { return Vec::new() };
        let mut matched = Vec::new();
        for member in &self.members {
            let Some(row) = list.row_of(member).map(|row| &list.rows[row]) else { continue };
            if member.upload.is_some() || (row.has_submitted && list.system.is_some()) {
                let (upload_of, digest) = (member.upload.clone(), member.contestant.upload.clone());
                matched.push(MatchedRow { upload_of, digest, row: row.clone() });
            }
        }
        matched
    }
}

impl Member {
    fn uploader(contestant: &Contestant, has_work: bool) -> Self {
        Self {
            contestant: contestant.clone(),
            person: Person::of_contestant(contestant),
            upload: Some(contestant.name.clone()),
            team: contestant.team.clone(),
            shared_folder: contestant.team.clone(),
            has_work,
            ..Self::default()
        }
    }

    fn listed(contestant: Contestant, list: &List, row: usize) -> Self {
        let mut member = Self { contestant, person: list.people[row].clone(), ..Self::default() };
        member.take_row(list, row);
        member
    }

    pub fn is_uploader(&self) -> bool {
        self.upload.is_some() && !self.is_coauthor
    }

    /// What is the same for all authors of one upload.
    pub fn shared_upload(&self) -> Option<&str> {
        self.shared_folder.as_deref().or(self.upload.as_deref())
    }

    /// With the upload's name as an id, which is how a teacher ties it to a row of the roster.
    fn person_as_uploaded(&self) -> Person {
        let ids = self.contestant.ids.iter().chain([&self.contestant.name]);
        Person::new("", ids.map(String::as_str))
    }

    fn take_row(&mut self, list: &List, row: usize) {
        let (listing, person) = (&list.rows[row], &list.people[row]);
        let is_from_canvas = self.is_uploader() && self.contestant.system == Some(System::Canvas);
        if is_from_canvas && self.aliases.is_empty() && !person.words.is_empty() {
            self.may_be_for_group = !self.person.shares_name(person);
        }
        match list.system {
            Some(_) => self.gradebook_row = Some(row),
            None => self.roster_row = Some(row),
        }
        // Someone who shares a teammate's upload has no folder in the download to take the name of.
        if self.is_coauthor
            && self.contestant.system == Some(System::Moodle)
            && self.contestant.feedback_folder.is_none()
            && let (Some(System::Moodle), Some(id)) = (list.system, &listing.system_id)
        {
            let name = text::name(&listing.name).replace(['_', '/', '\\'], " ");
            self.contestant.feedback_folder = Some(format!("{name}_{id}_assignsubmission_file"));
        }
        self.person.learn(person);
        self.aliases.push(listing.name.clone());
    }
}

/// Gives the people from a list names that nobody else in the class has.
struct Names<'a> {
    taken: HashSet<String>,
    bearers: HashMap<&'a str, usize>,
    last_number: HashMap<String, usize>,
}

impl<'a> Names<'a> {
    fn new(members: &[Member], list: &'a List) -> Self {
        let mut bearers = HashMap::new();
        for row in &list.rows {
            *bearers.entry(row.name.as_str()).or_default() += 1;
        }
        let taken = members.iter().map(|member| member.contestant.name.clone()).collect();
        Self { taken, bearers, last_number: HashMap::new() }
    }

    fn unique(&mut self, name: &str, ids: &[String]) -> String {
        if self.bearers.get(name) == Some(&1) && self.taken.insert(name.to_owned()) {
            return name.to_owned();
        }
        for id in ids {
            let with_id = format!("{name} ({id})");
            if self.taken.insert(with_id.clone()) {
                return with_id;
            }
        }
        let number = self.last_number.entry(name.to_owned()).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name} ({number})");
            if self.taken.insert(numbered.clone()) {
                return numbered;
            }
        }
    }
}
