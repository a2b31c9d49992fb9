//! Writes the public part of a problem as a problem of its own.
//!
//! Each file gets in for a reason, and nothing is copied for lying in the problem's folder. The result is loaded again
//! and compared with the problem, so a rule that is not written here is a refusal, and never another verdict.

mod alike;
mod cases;
mod documents;
mod icpc;
mod leaks;
mod listing;
mod obstacles;
mod programs;
mod rubric;
mod settings;
mod unit_tests;

pub use alike::check_alike;
pub use listing::{Contents, Material, ZIP};
pub use obstacles::check_possible;

use super::document::PROBLEM_TOML;
use crate::model::{Finding, Result};

pub fn contents(material: &Material) -> Result<Contents> {
    let Material { whole, public, .. } = *material;
    let mut contents = Contents::default();
    let mut settings = settings::of(material);
    documents::add(&mut contents, &whole.folder)?;
    if let Some(suite) = public.task.as_unit_tests() {
        unit_tests::add(&mut contents, whole, suite)?;
    } else if icpc::fits(public) {
        icpc::add(&mut contents, material)?;
    } else {
        cases::add(&mut contents, material)?;
        programs::add_provided(&mut contents, &mut settings, material)?;
        programs::add_tools(&mut contents, &mut settings, &public.task)?;
    }
    programs::add_preludes(&mut contents, &mut settings, &public.admission)?;
    rubric::add(&mut contents, &mut settings, whole)?;
    contents.write(PROBLEM_TOML, settings.to_string())?;
    let warnings = leaks::check(&contents, whole)?;
    contents.findings.extend(warnings);
    contents.findings.extend(about_secret_cases(material));
    Ok(contents)
}

fn about_secret_cases(Material { whole, .. }: &Material) -> Option<Finding> {
    let lacks_inputs = whole.admission.outputs.is_some() && whole.tests.cases.iter().any(|case| !case.public);
    lacks_inputs.then(|| {
        Finding::warning("the handout lacks the inputs of the secret cases, which contestants need for their outputs")
            .help("hand those out beside it")
    })
}
