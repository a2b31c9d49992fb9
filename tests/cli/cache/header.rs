//! The header that `precompile` names never changes a result.

use super::outcomes;
use crate::support::{Folder, has};
use std::fs;

#[test]
fn programs_fare_the_same_with_and_without_it() {
    if !has(&["g++"]) {
        return;
    }
    // A small header keeps the test quick.
    let (include, sum) = (
        "#include <unistd.h>\n#include <cassert>\n",
        "#include <cstdio>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); assert(a < 5); printf(\"%ld\\n\", a + b); }\n",
    );
    let folder = Folder::with_sum();
    (0..5).for_each(|id| _ = folder.write(&format!("class/s{id}.cpp"), format!("// {id}\n{include}{sum}")));
    folder.write("class/t_macro.cpp", format!("#define NDEBUG\n{include}{sum}"));
    folder.write("class/t_twice.cpp", format!("{include}#define NDEBUG\n{include}{sum}"));
    folder.write("class/t_broken.cpp", format!("{include}int main() {{ assert(oops); }}"));
    let [with, without] = ["unistd.h", ""].map(|header| {
        folder.write("config.toml", format!("[language.cpp]\nprecompile = '{header}'"));
        folder.graded(&format!("grade class -p sum --jobs 1 --time-limit 20 --cache-dir kept{header}"))
    });
    with.expect("s4", "RTE").expect("t_macro", "AC").expect("t_twice", "AC").expect("t_broken", "CE");
    assert_eq!(outcomes(&with), outcomes(&without));
    let count = |cache: &str| fs::read_dir(folder.path(cache).join("juror-store")).unwrap().count();
    assert_eq!(count("keptunistd.h"), count("kept") + 1, "the header was not precompiled");
}
