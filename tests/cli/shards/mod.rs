//! Grading part of a batch: shards, some contestants, some cases.

mod cases;
mod merging;
mod only;

use crate::support::{Folder, SUM_SH};

const GRADE: &str = "grade class --problem sum";

/// ada and eve have one source; bob passes the first case only.
fn class() -> Folder {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", "echo 3\n").write("class/cy.sh", "echo 0\n");
    folder.write("class/dan.sh", "exit 1\n").write("class/eve.sh", SUM_SH);
    folder
}
