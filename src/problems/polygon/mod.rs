//! A package exported from Polygon, as its problem.xml describes it.

mod assets;
mod testset;
mod xml;

use super::{plain::scoring, site::Site};
use crate::config::{IoSetting, ScoringSetting, Settings};
use crate::files::encoding;
use crate::model::units::{Size, Time};
use crate::model::{Checker, Fault, Finding, Io, JuryProgram, Points, Result, Severity, Tool, Work, text};
use crate::problems::draft::Draft;
use std::collections::HashMap;
use std::str::FromStr;
use testset::Test;
use xml::Element;

/// `None` if it has no cases.
pub fn load(site: &Site) -> Result<Option<Draft>> {
    let file = site.folder.join("problem.xml");
    let source = super::document::read(&file)?;
    let document = roxmltree::Document::parse(&source)
        .map_err(|error| Fault::at(&file, error).help("correct it, or export the package again"))?;
    let root = Element { node: document.root_element(), file: &file };
    let judging = root.required("judging")?;
    let testset = judging.all("testset").into_iter().find(|testset| testset.attribute("name") == Some("tests"));
    let testset = testset.ok_or_else(|| judging.fault("there is no test set named \"tests\""))?;
    let settings = site.settings(&stated_settings(judging, testset)?)?;

    let tests = testset::tests(testset)?;
    if tests.is_empty() {
        return Ok(None);
    }
    let mut problem = scored(site, &settings, testset, &tests)?;
    problem.strictness = Severity::Warning;
    problem.aliases.extend(root.attribute("short-name").filter(|name| *name != site.name).map(String::from));
    problem.jury = assets::jury(root, &site.config.languages, &mut problem.verify_findings)?;
    for other in judging.all("testset").iter().filter(|other| other.node != testset.node) {
        let name = other.attribute("name").unwrap_or_default();
        problem.verify_findings.push(Finding::note(format!("the test set {name:?} is not used")).file(&file));
    }
    if problem.reference.is_none() && problem.cases.iter().any(|case| !case.has_answer) {
        let main = problem.jury.first().filter(|solution| solution.name.starts_with("main/"));
        if let Some(Work::Program(program)) = main.map(|solution| &solution.work) {
            problem.reference = Some(JuryProgram::Program(program.clone()));
        }
    }
    let broken_tool = add_tools(site, &settings, root, &mut problem).err();
    let unpassed_group = pass_groups(&tests, &mut problem).err();
    let absent_inputs = testset::absent_inputs(testset, &problem.cases);
    if let Some(fault) = &absent_inputs
        && !super::foreign::has_own_settings(site.folder)
    {
        return Err(fault.clone());
    }
    problem.unsupported =
        absent_inputs.or_else(|| lacking_feature(root, judging, testset)).or(broken_tool).or(unpassed_group);
    Ok(Some(problem))
}

fn stated_settings(judging: Element, testset: Element) -> Result<Settings> {
    let (time, memory) = (testset.required("time-limit")?, testset.required("memory-limit")?);
    let file = |key, stream| match judging.attribute(key).filter(|name| *name != stream) {
        Some(name) if name.contains('/') || name.trim_matches('.').is_empty() => {
            Err(judging.fault(format!("{name:?} is not a plain file name")))
        }
        name => Ok(name.map(String::from)),
    };
    let io = match (file("input-file", "stdin")?, file("output-file", "stdout")?) {
        (None, None) => Io::Stdio,
        (input, output) => Io::Files { input, output },
    };
    Ok(Settings {
        time_limit: Some(limit::<Time>(time, "ms")?),
        memory_limit: Some(limit::<Size>(memory, "B")?),
        io: Some(IoSetting(io)),
        ..Settings::default()
    })
}

/// Reads a whole number of `unit`s, within the bounds that settings have.
fn limit<T: FromStr<Err = String>>(element: Element, unit: &str) -> Result<T> {
    let amount: u64 = element.number(element.text())?;
    format!("{amount} {unit}").parse().map_err(|why: String| element.fault(why.split(';').next().unwrap_or_default()))
}

/// A package without points is passed or failed as a whole, unless the settings score it otherwise.
fn scored(site: &Site, settings: &Settings, testset: Element, tests: &[Test]) -> Result<Draft> {
    let (cases, root) = testset::arrange(testset, tests)?;
    let mut problem = site.problem(settings, cases, root)?;
    if problem.max_score == Points::ZERO {
        let settings =
            Settings { scoring: settings.scoring.or(Some(ScoringSetting::AllOrNothing)), ..settings.clone() };
        let mut cases: Vec<_> = tests.iter().map(|test| test.case.clone()).collect();
        (problem.root, problem.max_score) =
            scoring::arrange(&mut cases, &settings).map_err(|fault| fault.within(text::path(site.folder)))?;
        problem.cases = cases;
    } else if settings.points.or(settings.points_per_case).is_some()
        || settings.scoring.is_some()
        || settings.group.is_some()
    {
        let message = "the package's own points count; `points`, `points_per_case`, `scoring` and `group` do not";
        problem.findings.push(Finding::warning(message).file(testset.file));
    }
    Ok(problem)
}

fn add_tools(site: &Site, settings: &Settings, root: Element, problem: &mut Draft) -> Result<()> {
    let tool = |asset| assets::tool(root, asset, &site.config.languages);
    // Validators decide no verdict, so one that cannot run does not keep the problem from being judged.
    for validator in root.all("assets/validators/validator") {
        match tool(validator) {
            Ok(tool) => problem.validators.push(tool),
            Err(fault) => problem.verify_findings.push(Finding::validator_not_run(&fault.to_string())),
        }
    }
    let defaults = &site.config.defaults;
    if settings.interactor == defaults.interactor {
        problem.interactor = root.first("assets/interactor").map(tool).transpose()?;
    }
    if let Some(checker) = root.first("assets/checker").filter(|_| settings.checker == defaults.checker) {
        problem.checker = Checker::Programs(vec![tool(checker)?]);
    }
    Ok(())
}

/// Tells the tools which group a case is in. An older testlib takes further arguments of a checker for the name of a
/// report, so only a checker that asks for them gets them.
fn pass_groups(tests: &[Test], problem: &mut Draft) -> Result<()> {
    let asks = |tool: &&Tool| {
        let source = encoding::read_text(&tool.program.origin).unwrap_or_default();
        source.contains("checker.group()") || source.contains("checker.testset()")
    };
    let asking = problem.checker.tools().iter().find(asks);
    if let Some(checker) = asking.filter(|_| problem.interactor.is_some()) {
        let what = "a checker that asks for the test's group is not supported beside an interactor";
        return Err(Fault::at(&checker.program.origin, what).help("have the interactor write it to its log"));
    }
    let groups: HashMap<_, _> = tests.iter().map(|test| (&test.case.input, test.group)).collect();
    for case in &mut problem.cases {
        let group = groups.get(&case.input).copied().flatten();
        let flags = ["--testset", "tests"].into_iter().chain(group.into_iter().flat_map(|name| ["--group", name]));
        let flags: Vec<String> = flags.map(String::from).collect();
        case.extras.validator_flags = problem.validators.iter().map(|one| (one.name.clone(), flags.clone())).collect();
        if asking.is_some() {
            case.extras.checker_flags = flags;
        }
    }
    Ok(())
}

fn lacking_feature(root: Element, judging: Element, testset: Element) -> Option<Fault> {
    const PERCENT: &str = "treat-points-from-checker-as-percent";
    let is_for_solutions = |asset: &Element| asset.attribute("name") == Some("solution");
    let is_percent = |element: &Element| {
        element.attribute(PERCENT) == Some("true") || element.first(PERCENT).is_some_and(|it| it.text() == "true")
    };
    let is_repeated = judging.attribute("run-count").is_some_and(|count| count != "1");
    let (element, feature) = if is_repeated {
        (judging, "running a solution more than once on a test")
    } else if let Some(asset) = root.all("files/resources/file/assets/asset").into_iter().find(is_for_solutions) {
        (asset, "building solutions together with the jury's files")
    } else {
        ([judging, testset].into_iter().find(is_percent)?, "taking the checker's points as a percentage")
    };
    Some(
        element.fault(format!("{feature} is not supported")).help("turn it off in Polygon, or judge the problem there"),
    )
}
