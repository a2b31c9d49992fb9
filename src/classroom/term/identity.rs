//! What is known about someone that holds for a whole term, and so can be compared between assignments.

use crate::classroom::people::{Person, without_id};
use crate::model::{Contestant, System, text};
use crate::record::ListedPerson;
use crate::sheet::is_digits;

/// How the names of teams and of anonymous uploads begin. Another assignment may give such a name to other people.
const LABEL_WORDS: [&str; 10] =
    ["team", "group", "pair", "gruppe", "groupe", "grupo", "equipe", "csapat", "participant", "submission"];

/// What Canvas calls everyone in anonymous marking.
const ANONYMOUS: &str = "anon";

#[derive(Clone, Default)]
pub struct Identity {
    pub person: Person,
    /// The fullest name that they are known by. An anonymous upload and a team's have none.
    pub name: Option<String>,
    pub ids: Vec<String>,
    /// The id that a course system has for them in every assignment.
    account: Option<(System, String)>,
}

impl Identity {
    pub fn of_row(row: &ListedPerson) -> Self {
        Self { person: Person::of_row(row), name: Some(row.name.clone()), ids: row.ids.clone(), account: None }
    }

    /// `rows` are the contestant's in the assignment's roster and gradebook, the latter with its system.
    pub fn of_contestant(contestant: &Contestant, is_coauthor: bool, rows: &[(&ListedPerson, Option<System>)]) -> Self {
        // A coauthor has the system of a teammate's upload, but the ids of their own row.
        let system = contestant.system.filter(|_| !is_coauthor);
        let local_ids = local_ids(contestant, system, rows);
        let mut identity = Self::default();
        for &(row, system) in rows {
            identity.merge(&Self::lasting(&row.name, &row.ids, account(system, row.system_id.as_ref()), &local_ids));
        }
        let account = account(system, contestant.ids.first());
        identity.merge(&Self::lasting(&contestant.name, &contestant.ids, account, &local_ids));
        identity
    }

    /// Someone with this name and these ids, less what holds for one assignment only.
    fn lasting(name: &str, ids: &[String], account: Option<(System, String)>, local_ids: &[&String]) -> Self {
        let is_local =
            |id: &str| local_ids.iter().any(|local| *local == id || without_id(id).1 == Some(local.as_str()));
        let ids: Vec<String> = ids.iter().filter(|id| !is_local(id) && !is_label(id)).cloned().collect();
        let account = account.filter(|(_, id)| !is_local(id));
        let name = match without_id(name) {
            // Namesakes without an id are numbered.
            (plain, Some(id))
                if is_local(id) || ids.iter().any(|own| own == id) || (is_digits(id) && id.len() <= 2) =>
            {
                plain
            }
            _ => name,
        };
        let name = (!is_label(name)).then(|| name.to_owned());
        let system_id = account.as_ref().filter(|(system, _)| *system != System::Blackboard).map(|(_, id)| id.clone());
        let row = ListedPerson { name: name.clone().unwrap_or_default(), ids, system_id, ..ListedPerson::default() };
        Self { person: Person::of_row(&row), name, ids: row.ids, account }
    }

    /// The first id that is no email address, if there is such a one.
    pub fn shown_id(&self) -> Option<&String> {
        self.ids.iter().find(|id| !id.contains('@')).or(self.ids.first())
    }

    /// Takes on what is known about the same person elsewhere.
    pub fn merge(&mut self, other: &Self) {
        self.person.merge(&other.person);
        if self.name.is_none() || (self.person.words.len() < 2 && other.person.words.len() > self.person.words.len()) {
            self.name.clone_from(&other.name);
            self.person.words.clone_from(&other.person.words);
        }
        for id in &other.ids {
            if !self.ids.contains(id) {
                self.ids.push(id.clone());
            }
        }
        self.account = self.account.take().or_else(|| other.account.clone());
    }

    /// Whether they have an id in common, or a name that no id contradicts.
    pub fn may_be(&self, other: &Self) -> bool {
        self.person.shares_id(&other.person) || (self.person.shares_name(&other.person) && !self.is_other_than(other))
    }

    /// Whether their ids show that they are two people. One name with two addresses does not: addresses change.
    pub fn is_other_than(&self, other: &Self) -> bool {
        if let (Some((own_system, own)), Some((system, id))) = (&self.account, &other.account)
            && own_system == system
        {
            return !own.eq_ignore_ascii_case(id);
        }
        let (own, other) = (&self.person, &other.person);
        own.has_public_id_of_same_kind(other) && !own.shares_id(other) && !own.shares_name(other)
    }
}

/// The ids that hold for one assignment only: Moodle's, and those of anonymous marking.
fn local_ids<'a>(
    contestant: &'a Contestant,
    system: Option<System>,
    rows: &[(&'a ListedPerson, Option<System>)],
) -> Vec<&'a String> {
    let in_worksheet = rows.iter().filter(|(_, system)| *system == Some(System::Moodle));
    let mut ids: Vec<&String> = in_worksheet.filter_map(|(row, _)| row.system_id.as_ref()).collect();
    if system == Some(System::Moodle) || (system == Some(System::Canvas) && without_id(&contestant.name).0 == ANONYMOUS)
    {
        ids.extend(&contestant.ids);
    }
    ids
}

fn account(system: Option<System>, id: Option<&String>) -> Option<(System, String)> {
    let system = system.filter(|system| matches!(system, System::Canvas | System::Blackboard | System::Brightspace));
    system.zip(id.cloned())
}

/// Whether a name is like `Team Red`, `group7` or `Participant 12`.
fn is_label(name: &str) -> bool {
    let first_word = name.split(|c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '_' | '-')).next();
    name == ANONYMOUS || LABEL_WORDS.contains(&text::simplified(first_word.unwrap_or_default()).as_str())
}
