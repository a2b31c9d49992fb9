use super::outcomes;
use crate::support::Folder;

#[test]
fn after_any_edits_the_cache_gives_what_running_gives() {
    let mut random = fastrand::Rng::with_seed(7);
    let folder = Folder::with_sum();
    let main = "#include <stdio.h>\n#include \"own.h\"\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(FORMAT, a + b); }";
    folder.write("class/ada/main.c", main).write("class/ada/own.h", "#define FORMAT \"%ld\\n\"");
    let edits: [(&str, &[&str]); 6] = [
        (
            "class/ada/own.h",
            &["#define FORMAT \"%ld\\n\"", "#define FORMAT \" %ld\"", "#define FORMAT \"%ld.0\"", "oops"],
        ),
        ("class/bob.sh", &["echo 3", "echo 12; exit 1", "read a b; echo $((a + b))", "cat \"$1\" >\"$2\""]),
        ("sum/1.in", &["1 2\n", "5 7\n", "1 2\r\n"]),
        ("sum/2.ans", &["12\n", "12.0\n", "3\n"]),
        (
            "sum/problem.toml",
            &["", "compare = 'exact'", "float_tolerance = 0.1", "io = 'args'", "points = 5", "output_limit = '4B'"],
        ),
        ("config.toml", &["", "[language.c]\ncompile = '{tool} -Dlong=char -w -o solution {sources}'"]),
    ];
    let mut hits = 0;
    for step in 0..30 {
        let (file, versions) = edits[random.usize(..edits.len())];
        folder.write(file, random.choice(versions).unwrap());
        let [with, without] = ["", "--no-cache"].map(|flag| {
            let code = folder.juror(&format!("grade class -p sum --time-limit 20 {flag}")).code;
            (code, folder.results())
        });
        assert_eq!((with.0, outcomes(&with.1)), (without.0, outcomes(&without.1)), "step {step}, {file}");
        hits += with.1.0.to_string().matches("\"cached\":true").count();
    }
    assert!(hits > 30, "the cache was hardly used: {hits}");
}
