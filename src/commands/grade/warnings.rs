//! What the results of a whole class say about a problem's tests or settings.

use super::class_notes;
use crate::engine::{self, Judged};
use crate::model::{Finding, Problem, Result, Submission};

/// `results` has an item for each submission.
pub fn about_class(
    problems: &[Problem],
    submissions: &[Submission],
    results: &[Option<Result<Judged>>],
    is_whole_class: bool,
) -> Vec<Finding> {
    let mut warnings = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let (mut built, mut not_built) = (0, 0);
        let mut need_newline = Vec::new();
        let mut guessers = Vec::new();
        let mut with_other_convention = 0;
        for (submission, result) in submissions.iter().zip(results).filter(|(one, _)| one.problem == index) {
            match result {
                Some(Ok(Judged::Ran(results))) => {
                    built += 1;
                    with_other_convention += usize::from(results.diagnosis.uses_other_convention);
                    if results.diagnosis.needs_final_newline {
                        need_newline.push(submission.contestant.as_str());
                    }
                    if results.diagnosis.passes_by_guessing {
                        guessers.push(submission.contestant.as_str());
                    }
                }
                Some(Ok(Judged::DoesNotCompile(_))) => not_built += 1,
                Some(Err(_)) | None => {}
            }
        }
        need_newline.dedup();
        if !need_newline.is_empty() {
            warnings.push(engine::final_newline_warning(&need_newline).problem(&problem.name));
        }
        if !guessers.is_empty() {
            warnings.push(engine::guessing_warning(&guessers).problem(&problem.name));
        }
        if is_whole_class {
            let own = submissions.iter().zip(results).filter(|(one, _)| one.problem == index);
            let judged: Vec<&Judged> = own.filter_map(|(_, result)| result.as_ref()?.as_ref().ok()).collect();
            warnings.extend(class_notes::about_class(problem, &judged));
        }
        if is_whole_class && built > 1 && with_other_convention == built {
            let warning = Finding::warning("every program reads or writes in another place than the problem says");
            let help = "check `io`, or in a CMS task `infile` and `outfile`, which are files unless they are \"\"";
            warnings.push(warning.problem(&problem.name).help(help));
        }
        if is_whole_class && built == 0 && not_built > 1 {
            let help = "read a compiler's message: the cause may be the settings, or a file of the problem, such as a \
                grader that is not in provided/";
            warnings.push(Finding::warning("no program at all builds").problem(&problem.name).help(help));
        }
    }
    warnings
}
