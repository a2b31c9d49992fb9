//! ICPC packages, in both versions of the format.

mod compare;
mod constants;
mod contests;
mod domjudge;
mod generators;
mod grades;
mod legacy;
mod listings;
mod modern;
mod names;
mod promises;
mod refusals;
mod validators;

use crate::support::{Folder, SUM_SH};

const MODERN: &str = "problem_format_version: 2025-09\n";

/// Right only where the first number is 1.
const SMALL_SH: &str = "read a b; echo $((1 + b))\n";

const GRADE: &str = "grade class --problem sum";

/// The package `sum`, with a sample, an accepted solution, and the contestants `right` and `small`.
fn package(metadata: &str) -> Folder {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", metadata).case("sum/data/sample/1", "1 2\n", "3\n");
    folder.write("sum/submissions/accepted/sum.sh", SUM_SH);
    folder.write("class/right.sh", SUM_SH).write("class/small.sh", SMALL_SH);
    folder
}

/// Adds the folders `a`, which `small` passes, and `b`, of which it passes the second case.
fn with_secrets(metadata: &str) -> Folder {
    let folder = package(metadata);
    folder.case("sum/data/secret/a/1", "1 5\n", "6\n");
    folder.case("sum/data/secret/b/1", "5 7\n", "12\n").case("sum/data/secret/b/2", "1 7\n", "8\n");
    folder
}
