//! Reads the folders, cases and self-tests below `data/`.

use super::{keys::Keys, names, package::Package, programs::entries};
use crate::model::{Case, Claim, Extras, Fault, Finding, NamedFile, Points, Result, SelfTest, Tool};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How many groups deep a case may lie.
const DEEPEST: usize = 16;

/// Every case has its own copy of the arguments that it inherits, so their length in bytes is bounded.
const LONGEST_ARGUMENTS: usize = 16_384;

pub struct Folder {
    /// Below `data/`.
    pub name: String,
    pub path: PathBuf,
    pub has_settings: bool,
    pub keys: Keys,
    /// In test order.
    pub children: Vec<Child>,
}

pub enum Child {
    Case(usize),
    Folder(Box<Folder>),
}

impl Folder {
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| if let Child::Folder(folder) = child { Some(&**folder) } else { None })
    }

    /// At any depth.
    pub fn cases(&self) -> Vec<usize> {
        let of_child = |child: &Child| match child {
            Child::Case(index) => vec![*index],
            Child::Folder(folder) => folder.cases(),
        };
        self.children.iter().flat_map(of_child).collect()
    }

    /// Whether this holds here or anywhere below.
    pub fn any(&self, holds: fn(&Keys) -> bool) -> bool {
        holds(&self.keys) || self.folders().any(|folder| folder.any(holds))
    }
}

pub struct Data {
    pub root: Folder,
    pub cases: Vec<Case>,
    pub unpaired: Vec<PathBuf>,
    pub self_tests: Vec<SelfTest>,
}

pub fn read(package: &mut Package, validators: &[Tool], checkers: &[Tool]) -> Result<Data> {
    let path = package.site.folder.join("data");
    let mut reader = Reader { package, validators, checkers, cases: Vec::new(), unpaired: Vec::new() };
    let mut root = reader.settings("", &path, &Keys::default())?;
    let mut self_tests = Vec::new();
    for entry in entries(&path)? {
        let claim: fn(PathBuf) -> Claim = match entry.name.as_str() {
            "sample" | "secret" => {
                root.children.push(Child::Folder(Box::new(reader.folder(&entry.name, &entry.path, &root.keys)?)));
                continue;
            }
            "invalid_input" | "invalid_inputs" => |_| Claim::InvalidInput,
            "invalid_output" | "invalid_outputs" => Claim::InvalidOutput,
            "valid_output" | "valid_outputs" => Claim::ValidOutput,
            _ if entry.path.is_dir() || entry.extension() == "in" => {
                let warning = Finding::warning("this is not used").help("cases belong in data/sample/ or data/secret/");
                reader.package.findings.push(warning.file(&entry.path));
                continue;
            }
            _ => continue,
        };
        let judged = reader.cases.len();
        reader.folder(&entry.name, &entry.path, &root.keys)?;
        let test = |case: Case| SelfTest { claim: claim(case.input.with_extension("out")), case };
        self_tests.extend(reader.cases.drain(judged..).map(test));
    }
    Ok(Data { root, cases: reader.cases, unpaired: reader.unpaired, self_tests })
}

struct Reader<'a, 'p> {
    package: &'a mut Package<'p>,
    validators: &'a [Tool],
    checkers: &'a [Tool],
    cases: Vec<Case>,
    unpaired: Vec<PathBuf>,
}

impl Reader<'_, '_> {
    fn settings(&mut self, name: &str, path: &Path, outer: &Keys) -> Result<Folder> {
        let (modern, legacy) = (path.join("test_group.yaml"), path.join("testdata.yaml"));
        let file = if modern.exists() { modern } else { legacy };
        let keys = Keys::read(self.package, &file, outer)?;
        Ok(Folder { name: name.into(), path: path.into(), has_settings: file.exists(), keys, children: Vec::new() })
    }

    fn folder(&mut self, name: &str, path: &Path, outer: &Keys) -> Result<Folder> {
        if name.matches('/').count() > DEEPEST {
            return Err(Fault::at(path, format!("groups are nested more than {DEEPEST} deep"))
                .help("move the cases further up"));
        }
        let mut folder = self.settings(name, path, outer)?;
        let mut found = names::entries(path)?;
        let is_legacy = self.package.metadata.is_legacy();
        let order =
            |entry: &NamedFile| entry.name.strip_suffix(".in").filter(|_| !is_legacy).unwrap_or(&entry.name).to_owned();
        found.sort_by_cached_key(order);
        for entry in found {
            // It may stand for a whole group. A case's file is reported when the case is read.
            if entry.extension().is_empty() {
                crate::files::reject_dangling_link(&entry.path)?;
            }
            let has_input = || entry.path.with_extension("in").symlink_metadata().is_ok();
            match (entry.path.is_dir(), entry.extension()) {
                (true, "files") if has_input() => {}
                (true, _) => {
                    let inner = self.folder(&format!("{name}/{}", entry.name), &entry.path, &folder.keys)?;
                    folder.children.push(Child::Folder(Box::new(inner)));
                }
                (false, "in") => {
                    let case = self.case(format!("{name}/{}", entry.stem()), entry.path.clone(), &folder.keys)?;
                    folder.children.push(Child::Case(self.cases.len()));
                    self.cases.push(case);
                }
                (false, "ans") if !has_input() => self.unpaired.push(entry.path.clone()),
                _ => {}
            }
        }
        Ok(folder)
    }

    fn case(&mut self, name: String, input: PathBuf, outer: &Keys) -> Result<Case> {
        let is_legacy = self.package.metadata.is_legacy();
        let keys =
            if is_legacy { outer.clone() } else { Keys::read(self.package, &input.with_extension("yaml"), outer)? };
        let arguments = keys.args.unwrap_or_default().0;
        let mut checker_flags = self.package.metadata.validator_flags.clone().unwrap_or_default().0;
        let checker = self.checkers.first().map_or("default", |tool| &tool.name);
        checker_flags.extend(keys.output_validator_args.iter().flat_map(|flags| flags.of(checker)));
        // Checktestdata would take an argument for the file to read.
        let with_flags = self.validators.iter().filter(|tool| tool.program.language != "checktestdata");
        let flags_of = |tool: &Tool| {
            let own = keys.input_validator_args.iter().flat_map(|flags| flags.of(&tool.name));
            (tool.name.clone(), own.chain(arguments.iter().cloned()).collect())
        };
        let validator_flags: BTreeMap<String, Vec<String>> = with_flags.map(flags_of).collect();
        for words in [&arguments, &checker_flags].into_iter().chain(validator_flags.values()) {
            if words.iter().map(|word| word.len() + 1).sum::<usize>() > LONGEST_ARGUMENTS {
                let what = format!("a program's arguments on this case are longer than {LONGEST_ARGUMENTS} bytes");
                return Err(Fault::at(&input, what).help("shorten them in problem.yaml or in the group's settings"));
            }
        }
        let (answer, attached) = (input.with_extension("ans"), input.with_extension("files"));
        let files = if attached.is_dir() { names::files_at(&attached)? } else { Vec::new() };
        Ok(Case {
            public: keys.full_feedback.unwrap_or(name.starts_with("sample/")),
            name,
            input,
            has_answer: answer.symlink_metadata().is_ok(),
            answer,
            worth: Points::ZERO,
            extras: Extras { arguments, files, checker_flags, validator_flags, ..Extras::default() },
        })
    }
}
