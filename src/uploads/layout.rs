//! Works out whose each file is, in one of the folders or archives that were named.

use super::item::{self, Item};
use super::{content, download, naming::Naming, pile::Pile, sorter::Sorter};
use crate::files::archive::{self, Content, Entry};
use crate::model::{Contestant, Context, Finding, NamedFile, Result, text};
use crate::programs;
use std::collections::HashSet;
use std::path::Path;

const CLASS_FOLDERS: [&str; 3] = ["source", "sources", "submissions"];
const PROJECT_FOLDERS: [&str; 3] = ["src", "include", "lib"];
const MOST_WRAPPERS: usize = 16;
/// Documents of these names are the teacher's or the system's.
const NOT_PEOPLE: [&str; 7] = ["readme", "index", "notes", "roster", "license", "statement", "cmakelists"];

/// `distinct_name` is for a place that is one contestant's, where its own name is another place's too. `naming` is
/// that of the places.
pub fn sort(place: &Path, distinct_name: Option<&str>, naming: &Naming, sorter: &Sorter) -> Result<Pile> {
    let mut pile = Pile::default();
    let name = crate::files::name_of(place);
    let is_folder = place.metadata().cannot("open the submissions", place)?.is_dir();
    let label = naming.parse(&name);
    let mut items = if is_folder {
        item::in_folder(place, &|path| {
            sorter.problems.iter().any(|problem| crate::files::same_place(&problem.folder, path))
        })?
    } else if archive::stem(&name).is_some() && label.is_none() {
        item::in_archive(place, sorter.work).map_err(|fault| {
            fault.within(text::path(place)).help("download it again, or unpack it and name the folder")
        })?
    } else {
        let item = Item::from(Entry { name, content: Content::File(place.to_owned()) });
        for item in download::sort(vec![item], naming, sorter, &mut pile)? {
            pile.add(named(distinct_name.unwrap_or(&sorter.contestant_of(&item.name))), item);
        }
        return Ok(pile);
    };
    if let Some(label) = label.filter(|label| label.file.is_empty()) {
        keep_links_inside(&mut items, place);
        pile.enter(label.contestant).extend(items);
        return Ok(pile);
    }
    let own_name = archive::stem(&name).unwrap_or(&name);
    let (mut items, wrapper) = unwrap(items, !is_folder, sorter, &mut pile);
    let slug = wrapper.as_deref().unwrap_or(own_name).strip_suffix("submissions").filter(|slug| slug.ends_with('-'));
    if !download::is_download(&items) && is_one_contestant(&items, !is_folder, sorter) {
        let owner = match &wrapper {
            Some(wrapper) if is_folder => wrapper,
            _ => distinct_name.unwrap_or(own_name),
        };
        let note = format!("this is graded as the work of one contestant, {}", text::name(owner));
        pile.findings.push(Finding::note(note).file(place).help("for a class, name each file after its contestant"));
        if is_folder {
            keep_links_inside(&mut items, place);
        }
        pile.enter(named(owner)).extend(items);
        return Ok(pile);
    }
    let naming = Naming::among(&items);
    for item in download::sort(items, &naming, sorter, &mut pile)? {
        match item.inner().filter(|_| sorter.problem_named(item.top()).is_some()) {
            Some("") if item.is_folder() => {}
            Some(inner) if !inner.is_empty() => {
                add_entry(&item.renamed(inner), &format!("{}/", item.top()), slug, sorter, &mut pile);
            }
            _ => add_entry(&item, "", slug, sorter, &mut pile),
        }
    }
    Ok(pile)
}

/// Steps into the folders and archives that only wrap a class. Also returns the innermost one's name.
fn unwrap(mut items: Vec<Item>, is_archive: bool, sorter: &Sorter, pile: &mut Pile) -> (Vec<Item>, Option<String>) {
    let (mut wrapper, mut may_unpack) = (None, true);
    for _ in 0..MOST_WRAPPERS {
        for junk in items.extract_if(.., |item| item::is_junk(item.top())) {
            pile.leave_out(junk.junk().unwrap_or_default(), item::JUNK);
        }
        let mut sound = items.iter().filter(|item| !matches!(item.content, Content::Refused(_)));
        let Some(first) = sound.next().filter(|first| sound.all(|item| item.top() == first.top())) else { break };
        let top = first.top().to_owned();
        let inner: Vec<Item> = match first.file().filter(|_| first.inner().is_none()) {
            _ if Naming::of([top.as_str()]).parse(&top).is_some() => break,
            Some(file) if may_unpack && items.len() == 1 && archive::stem(&top).is_some() => {
                may_unpack = false;
                item::in_archive(&file.path, sorter.work).unwrap_or_default()
            }
            Some(_) => break,
            None => {
                let strip =
                    |item: &Item| item.renamed(item.inner().filter(|_| item.top() == top).unwrap_or(&item.name));
                items.iter().map(strip).filter(|item| !item.name.is_empty()).collect()
            }
        };
        let is_class = CLASS_FOLDERS.contains(&&*top.to_lowercase()) || top.ends_with("-submissions");
        let is_packing = is_archive && wrapper.is_none() && sorter.problem_named(&top).is_none();
        if inner.is_empty() || !(is_class || is_packing || download::is_download(&inner)) {
            break;
        }
        (items, wrapper) = (inner, Some(top));
    }
    (items, wrapper)
}

/// It takes evidence, since a wrong yes makes contestants vanish: no file or folder may bear a name that could be a
/// person's, unless the program refers to it.
fn is_one_contestant(items: &[Item], is_archive: bool, sorter: &Sorter) -> bool {
    let items: Vec<&Item> = items.iter().filter(|item| item.junk().is_none()).collect();
    let is_impersonal = |folder: &str| PROJECT_FOLDERS.contains(&folder) || sorter.problem_named(folder).is_some();
    let is_plain = |item: &&Item| match item.content {
        Content::File(_) => item.name.split('/').rev().skip(1).all(is_impersonal),
        Content::Folder => item.name.split('/').all(is_impersonal),
        Content::Link(_) | Content::Refused(_) => false,
    };
    if !items.iter().all(is_plain) {
        return false;
    }
    let files: Vec<NamedFile> = items.iter().filter_map(|item| item.file()).collect();
    let is_anonymous =
        |file: &NamedFile| file.stem().eq_ignore_ascii_case("main") || sorter.problem_named(file.stem()).is_some();
    if is_archive && files.len() == 1 {
        return true;
    }
    if !files.iter().any(|file| is_anonymous(file) && sorter.is_program(file)) {
        return false;
    }
    let is_work =
        |file: &&NamedFile| sorter.is_program(file) || (file.extension() == "txt" && content::looks_like_source(file));
    let used: HashSet<&String> =
        programs::referred_to(&files, sorter.languages).iter().map(|file| &file.name).collect();
    files.iter().filter(is_work).all(|file| is_anonymous(file) || used.contains(&file.name))
}

/// In a contestant's own folder, even the outermost links are not the teacher's.
fn keep_links_inside(items: &mut [Item], place: &Path) {
    let root = place.canonicalize().unwrap_or_default();
    for item in items {
        if item.file().is_some_and(|file| file.path.canonicalize().is_ok_and(|real| !real.starts_with(&root))) {
            item.content = Content::Refused("it is a link that leads out of the upload".to_owned());
        }
    }
}

/// `folder` is the problem's that the entry lies in, and `slug` starts the names of cloned repositories.
fn add_entry(item: &Item, folder: &str, slug: Option<&str>, sorter: &Sorter, pile: &mut Pile) {
    let shown = format!("{folder}{}", item.name);
    if item::is_junk(item.top()) {
        return pile.leave_out(&format!("{folder}{}", item.junk().unwrap_or_default()), item::JUNK);
    }
    if let Some(inner) = item.inner() {
        let handle = slug.and_then(|slug| item.top().strip_prefix(slug)).filter(|handle| !handle.is_empty());
        let ids = handle.map(str::to_owned).into_iter().collect();
        let name = if inner.is_empty() && !item.is_folder() { shown } else { format!("{folder}{inner}") };
        return pile.add(Contestant { ids, ..named(handle.unwrap_or(item.top())) }, item.renamed(name));
    }
    let is_work = |file: NamedFile| {
        let is_personal =
            !NOT_PEOPLE.contains(&&*file.stem().to_lowercase()) && sorter.problem_named(file.stem()).is_none();
        sorter.is_program(&file) || (is_personal && (content::is_document(&file) || content::looks_like_source(&file)))
    };
    if item.file().is_none_or(is_work) {
        pile.add(named(&sorter.contestant_of(&item.name)), item.renamed(shown));
    } else {
        pile.leave_out(&shown, "not a program");
        pile.findings.push(Finding::note("this is not a program, and was left out").file(Path::new(&item.full_name)));
    }
}

fn named(name: &str) -> Contestant {
    Contestant { name: name.to_owned(), ..Contestant::default() }
}
