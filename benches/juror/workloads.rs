//! Whole classes: juror beside a shell loop and problemtools, regrading, and scale.

use crate::support::{Bench, JUROR, median, status_field};
use std::{fmt::Write, thread, time::Duration, time::Instant};

const SUM_C: &str = "#include <stdio.h>\nvolatile int id = ID;\n\
    int main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) != 2) return id; printf(\"%ld\\n\", a + b); }\n";
const SUM_CPP: &str = "#include <bits/stdc++.h>\nusing namespace std;\nvolatile int id = ID;\n\
    int main() { vector<long> v(2); cin >> v[0] >> v[1]; sort(v.begin(), v.end()); cout << v[0] + v[1] << endl; }\n";
const COUNT_C: &str = "#include <stdio.h>\nvolatile int id = ID;\n\
    int main(void) { long n; if (scanf(\"%ld\", &n) != 1) return id; for (long i = 0; i < n; i++) printf(\"%ld\\n\", i); }\n";
const SUM_JAVA: &str = "import java.util.*;\nclass Main { static int id = ID; public static void main(String[] x) {\n\
    Scanner s = new Scanner(System.in); long a = s.nextLong(), b = s.nextLong(); System.out.println(a + b); } }\n";
const SUM_PYTHON: &str =
    "import sys\nfrom collections import Counter\nid = ID\na, b = map(int, input().split())\nprint(a + b)\n";

/// The headers that a course's programs start with.
const HEADERS: [&str; 3] =
    ["iostream vector algorithm", "iostream string vector algorithm", "algorithm iomanip iostream map vector"];

/// Compiles, runs and calls `cmp`, with no limits and no sandbox. `$PYTHON` is past any version manager's shim.
const LOOP: &str = r#"set -e
own=$(mktemp -d "$PWD/loop.XXXXXX")
case $1 in
  *.c) gcc -O2 -std=gnu17 -o "$own/run" "$1" -lm; run=$own/run ;;
  *.cpp) g++ -O2 -std=gnu++20 -o "$own/run" "$1"; run=$own/run ;;
  *.java) cp "$1" "$own/Main.java"; javac "$own/Main.java"; run="java -cp $own Main" ;;
  *.py) run="$PYTHON $1" ;;
esac
for input in p/data/secret/*.in; do $run <"$input" >"$own/out"; cmp -s "$own/out" "${input%.in}.ans"; done
rm -r "$own""#;
const ALL_IN_LOOP: &str = r#"export PYTHON=$(python3 -c 'import sys; print(sys.executable)')
ls p/submissions/accepted/* | xargs -P2 -n1 sh loop.sh"#;

/// An ICPC package `p` whose accepted solutions are all distinct.
fn package(programs: usize, cases: u64, source: &str, extension: &str) -> Bench {
    let bench = Bench::new();
    bench.write("p/problem.yaml", "name: p\nlimits:\n  output: 64\n");
    bench.write("p/.timelimit", "2\n");
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..cases {
        let (a, b) = (random.u64(..1_000_000_000), random.u64(..1_000_000_000));
        let (mut input, mut answer) = (format!("{a} {b}\n"), format!("{}\n", a + b));
        if source == COUNT_C {
            (input, answer) = (format!("{}\n", 3_000_000 + case), String::new());
            (0..3_000_000 + case).for_each(|number| writeln!(answer, "{number}").unwrap());
        }
        bench.write(&format!("p/data/secret/{case:03}.in"), input);
        bench.write(&format!("p/data/secret/{case:03}.ans"), answer);
    }
    for id in 1..=programs {
        bench.write(&format!("p/submissions/accepted/s{id:04}.{extension}"), source.replace("ID", &id.to_string()));
    }
    bench
}

const GRADE: &str = "grade p/submissions/accepted -p p -j2 --require-accepted";

fn beside_the_others(bench: &Bench, rounds: usize, with_problemtools: bool) {
    bench.write("loop.sh", LOOP);
    bench.write("all.sh", ALL_IN_LOOP);
    let round = |_| {
        let shell = bench.time("sh", "all.sh");
        bench.time(JUROR, "cache clear");
        [shell, bench.time(JUROR, GRADE), bench.time(JUROR, GRADE)]
    };
    let times: Vec<[f64; 3]> = (0..rounds).map(round).collect();
    let middle = |of: fn(&[f64; 3]) -> f64| median(times.iter().map(of).collect());
    let first = middle(|time| time[1]);
    println!(
        "loop {:.2} s, juror {first:.2} s: {:.2} of the loop",
        middle(|time| time[0]),
        middle(|time| time[1] / time[0])
    );
    println!(
        "unchanged regrade {:.2} s: {:.2} of the first run",
        middle(|time| time[2]),
        middle(|time| time[2] / time[1])
    );
    if with_problemtools {
        let start = Instant::now();
        match bench.command("verifyproblem", "p -p submissions -t 2 -j 2").stdout(std::process::Stdio::piped()).output()
        {
            Ok(output) => {
                let time = start.elapsed().as_secs_f64();
                let accepted = String::from_utf8_lossy(&output.stdout).matches("OK: AC").count();
                println!("problemtools {time:.2} s, accepting {accepted}: {:.1} times juror's time", time / first);
            }
            Err(_) => {
                println!("problemtools was not measured: `pip install problemtools` puts verifyproblem on the PATH")
            }
        }
    }
}

pub fn many() {
    beside_the_others(&package(10, 200, SUM_C, "c"), 5, true);
}

pub fn class() {
    beside_the_others(&package(30, 25, SUM_CPP, "cpp"), 1, true);
}

pub fn large() {
    beside_the_others(&package(2, 6, COUNT_C, "c"), 5, true);
}

pub fn course() {
    let bench = package(30, 25, SUM_CPP, "cpp");
    for id in 1..=30 {
        let includes: String = HEADERS[id % 3].split(' ').map(|name| format!("#include <{name}>\n")).collect();
        let source = SUM_CPP.replace("#include <bits/stdc++.h>\n", &includes).replace("ID", &id.to_string());
        bench.write(&format!("p/submissions/accepted/s{id:04}.cpp"), source);
    }
    beside_the_others(&bench, 1, false);
}

pub fn python() {
    beside_the_others(&package(30, 25, SUM_PYTHON, "py"), 5, false);
}

pub fn java() {
    beside_the_others(&package(30, 25, SUM_JAVA, "java"), 1, false);
}

/// Classes in which no warm run pays, beside `--cold`. The programs pass so many of the first cases.
pub fn failing() {
    for (source, extension, programs, rounds) in [(SUM_PYTHON, "py", 30, 3), (SUM_JAVA, "java", 10, 1)] {
        for passed in [0, 1, 2] {
            let bench = package(programs, 0, source, extension);
            for case in 0..25 {
                bench.write(&format!("lab/{case:02}.in"), format!("{case} 1\n"));
                bench.write(
                    &format!("lab/{case:02}.ans"),
                    format!("{}\n", if case < passed { case + 1 } else { -case }),
                );
            }
            let grade = "grade p/submissions/accepted -p lab -j2 --no-cache";
            let ratio = |_| bench.time(JUROR, grade) / bench.time(JUROR, &format!("{grade} --cold"));
            let ratio = median((0..rounds).map(ratio).collect());
            println!("{programs} .{extension} programs that pass {passed} of 25 cases: {ratio:.2} of --cold");
        }
    }
}

/// The peak memory of juror itself, and its time for a case, at two sizes of class.
pub fn scale() {
    let [small, large] = [100, 1000].map(|programs| {
        let bench = package(programs, 200, SUM_C, "c");
        let (start, mut peak) = (Instant::now(), 0);
        let mut juror = bench.command(JUROR, GRADE).spawn().unwrap();
        while juror.try_wait().unwrap().is_none() {
            peak = status_field(juror.id(), "VmHWM").unwrap_or(peak);
            thread::sleep(Duration::from_millis(10));
        }
        assert!(juror.wait().unwrap().success());
        let each = start.elapsed().as_secs_f64() / (programs * 200) as f64 * 1e6;
        println!("{programs} contestants by 200 cases: {each:.0} us a case, {} MiB", peak >> 10);
        each
    });
    println!("time for a case, large over small: {:.2}", large / small);
}

/// `juror compare` on 100 MB of short numbers, from the page cache.
pub fn comparing() {
    let bench = Bench::new();
    let mut answer = String::new();
    (0..12_500_000).for_each(|number| writeln!(answer, "{}", number % 3_000_000).unwrap());
    bench.write("spaced", answer.replace('\n', "  "));
    bench.write("equal", &answer);
    bench.write("answer", &answer);
    for output in ["equal", "spaced"] {
        let time = median((0..5).map(|_| bench.time(JUROR, &format!("compare answer {output}"))).collect());
        println!("{output}: {:.0} MB/s", answer.len() as f64 / 1e6 / time);
    }
}
