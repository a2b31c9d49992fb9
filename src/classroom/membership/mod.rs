//! Who is in the class, and whose each upload is: the uploads joined with the gradebook and the roster.

mod absence;
mod list;
mod names;
mod sharing;
mod teams;

pub use absence::UploadSigns;
pub use list::PeopleList;

use super::matching;
use super::people::Person;
use crate::model::{Contestant, Finding, NO_UPLOAD, System, text};
use crate::record::{MatchedRow, Record};
use names::UniqueNames;
use std::collections::{HashMap, HashSet};
use teams::Teams;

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
    pub open_questions: Vec<String>,
    /// Whether their team handed in another upload than their own.
    pub has_competing_upload: bool,
    /// Where the download itself gives one folder to several contestants, as Gradescope's does.
    shared_folder: Option<String>,
    /// Whether Canvas gave the upload their id and another name, as it does for a group.
    may_be_for_group: bool,
}

/// The members of a class, and the lists that they were matched with.
pub struct Membership<'a> {
    pub members: Vec<Member>,
    pub gradebook: Option<PeopleList<'a>>,
    pub roster: Option<PeopleList<'a>>,
    /// The uploads that bear a team's name, and are shown under their authors' instead.
    pub team_uploads: Vec<Contestant>,
    /// People whose uploads the download lists but does not hold.
    absent_uploads: Vec<Person>,
}

impl<'a> Membership<'a> {
    /// Matches `uploads`, the contestants in `results` that are to be shown, with the lists.
    pub fn new(
        results: &Record,
        uploads: &[Contestant],
        mut gradebook: Option<PeopleList<'a>>,
        mut roster: Option<PeopleList<'a>>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut with_work = results.contestants_with_work();
        with_work.extend(results.ungraded.iter().map(|one| one.name.as_str()));
        let members = uploads.iter().map(|one| Member::uploader(one, with_work.contains(one.name.as_str()))).collect();
        let absent_uploads = absence::absent_uploads(&results.findings);
        let mut membership = Self { members, gradebook: None, roster: None, team_uploads: Vec::new(), absent_uploads };
        // The gradebook comes first: it has both the download's ids and the roster's, and so tells namesakes apart.
        for list in [&mut gradebook, &mut roster].into_iter().flatten() {
            membership.join(list, findings);
        }
        if let Some(roster) = &roster
            && roster.path.is_some()
        {
            membership.add_absent(roster);
        }
        membership.gradebook = gradebook;
        membership.roster = roster;
        membership.find_gradebook_rows_through_roster();
        membership.find_upload_times();
        membership.question_absences(findings);
        membership
    }

    /// Matches the uploads with the people and the teams in a list.
    fn join(&mut self, list: &mut PeopleList, findings: &mut Vec<Finding>) {
        let teams = Teams::of(list);
        let mut named_teams: Vec<_> = self.members.iter().map(|member| teams.named_by(member, list)).collect();
        let has_clash = teams.clash_with_ids(&self.members, &named_teams);
        if has_clash {
            let warning = Finding::warning("the uploads are named by numbers that are both teams' and people's ids");
            findings.push(warning.help("rename the uploads, as in `team 1`, or rename the teams"));
        }
        let mut personal = Vec::new();
        for (index, member) in self.members.iter().enumerate() {
            if has_clash && teams.numbered_like(member).is_some() {
                named_teams[index] = None;
            } else if named_teams[index].is_none() {
                personal.push(index);
            }
        }
        let rows = list.rows_of(&personal.iter().map(|&index| &self.members[index]).collect::<Vec<_>>());
        for (index, row) in personal.into_iter().zip(rows) {
            if let Some(row) = row {
                self.members[index].link_to_row(list, row);
            }
        }
        sharing::share_uploads(self, &teams, list, &named_teams, findings);
    }

    /// Adds a member for each row of the roster that no upload was matched with.
    fn add_absent(&mut self, roster: &PeopleList) {
        let present: HashSet<usize> = self.members.iter().filter_map(|member| member.roster_row).collect();
        let mut names = UniqueNames::new(&self.members, roster);
        for (row, listed) in roster.rows.iter().enumerate().filter(|(row, _)| !present.contains(row)) {
            let contestant = Contestant {
                name: names.unique(&listed.name, &listed.ids),
                ids: listed.ids.clone(),
                upload: Some(NO_UPLOAD.to_owned()),
                ..Contestant::default()
            };
            self.members.push(Member::listed(contestant, roster, row));
        }
    }

    /// Finds the gradebook rows of the absent, of teammates, and of uploads whose author only the roster tells.
    fn find_gradebook_rows_through_roster(&mut self) {
        let (Some(gradebook), Some(roster)) = (&self.gradebook, &self.roster) else { return };
        let taken: HashSet<usize> = self.members.iter().filter_map(|member| member.gradebook_row).collect();
        // Those who have their row take part too, as they show how the two lists write names and ids.
        let enrolled: Vec<(usize, &Person)> = (self.members.iter().enumerate())
            .filter_map(|(index, member)| Some((index, &roster.people[member.roster_row?])))
            .collect();
        let people: Vec<&Person> = enrolled.iter().map(|(_, person)| *person).collect();
        let rows = matching::match_people(&people, &gradebook.people.iter().collect::<Vec<_>>());
        for ((index, listed), row) in enrolled.into_iter().zip(rows) {
            let member = &mut self.members[index];
            // Where an upload's own id is not in the gradebook, a name that matches the roster does not outweigh that.
            if let Some(row) = row
                && member.gradebook_row.is_none()
                && !taken.contains(&row)
                && (!gradebook.knows_by_id(member) || listed.shares_id(&member.person_as_uploaded()))
            {
                member.link_to_row(gradebook, row);
            }
        }
    }

    /// Finds when each member handed in: by the download, else the roster, else the gradebook, else a teammate.
    fn find_upload_times(&mut self) {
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
    pub fn matched_rows(&self, list: Option<&PeopleList>) -> Vec<MatchedRow> {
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

    fn listed(contestant: Contestant, list: &PeopleList, row: usize) -> Self {
        let mut member = Self { contestant, person: list.people[row].clone(), ..Self::default() };
        member.link_to_row(list, row);
        member
    }

    pub fn is_uploader(&self) -> bool {
        self.upload.is_some() && !self.is_coauthor
    }

    /// A name that is the same for all authors of one upload.
    pub fn shared_upload(&self) -> Option<&str> {
        self.shared_folder.as_deref().or(self.upload.as_deref())
    }

    /// The ids of the upload. Its name counts as one, which is how a teacher ties it to a row of the roster.
    fn person_as_uploaded(&self) -> Person {
        let ids = self.contestant.ids.iter().chain([&self.contestant.name]);
        Person::new("", ids.map(String::as_str))
    }

    /// Notes that this member is the person in `row` of `list`.
    fn link_to_row(&mut self, list: &PeopleList, row: usize) {
        let (listed, person) = (&list.rows[row], &list.people[row]);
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
            && let (Some(System::Moodle), Some(id)) = (list.system, &listed.system_id)
        {
            let name = text::name(&listed.name).replace(['_', '/', '\\'], " ");
            self.contestant.feedback_folder = Some(format!("{name}_{id}_assignsubmission_file"));
        }
        self.person.merge(person);
        self.aliases.push(listed.name.clone());
    }
}
