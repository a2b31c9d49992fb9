//! Packages whose tests are declared for a generator.

use super::{GRADE, package};

const GENERATORS: &str = "sum/generators/generators.yaml";

const DECLARED: &str = "\
data:
  sample:
    data:
      1: {in: 100000000000000000000, ans: .inf}
  secret:
    data:
      - small: {in: 5 6}
      - big: gen.py 2000000000
      - many: {generate: 'gen.py {count}', count: 2}
      - hard:
          data:
            - ~: gen.py 7
  invalid_input:
    data:
      empty: {in: ''}
";

#[test]
fn bapctools_cases_have_to_be_generated() {
    let folder = package("name: Sum\n");
    folder.write(GENERATORS, DECLARED).case("sum/data/secret/1-small", "5 6\n", "11\n");
    for command in ["verify sum --strict", GRADE, "grade class -p sum/data/secret", "regen sum"] {
        let ran = folder.juror(command).exits(2).warns("BAPCtools").warns("bt generate");
        ran.warns("secret/big, secret/many and secret/hard/#1");
    }
    folder.case("sum/data/secret/2-big", "9 9\n", "18\n").case("sum/data/secret/1-hard/5", "7 7\n", "14\n");
    folder.case("sum/data/secret/3-many-1", "1 1\n", "2\n").juror(GRADE).exits(2).warns("lacks: secret/many\n");
    folder.case("sum/data/secret/4-many-2", "2 2\n", "4\n").graded(GRADE).expect("right", "AC");
}

#[test]
fn declared_group_settings_have_to_be_generated() {
    let folder = package("");
    folder.write(GENERATORS, "data:\n  sample:\n    testdata.yaml: {output_validator_flags: case_sensitive}\n");
    folder.juror(GRADE).exits(2).warns("sample/testdata.yaml");
}

#[test]
fn a_problem_toml_grades_the_cases_that_are_there() {
    let folder = package("");
    folder.write(GENERATORS, DECLARED).write("sum/problem.toml", "time_limit = 2\n");
    folder.juror(GRADE).exits(0).warns("secret/small");
}

#[test]
fn testdata_tools_groups_have_to_be_generated() {
    let folder = package("");
    folder.write("sum/data/generator.sh", ". ../../testdata_tools/gen.sh\ngroup g1 30\ntc a gen\ngroup g2 70\n");
    folder.juror(GRADE).exits(2).warns("testdata_tools").warns("data/secret/ has none");
    folder.case("sum/data/secret/g1/1-a", "1 1\n", "2\n").juror(GRADE).exits(2).warns("lacks: g2");
    folder.case("sum/data/secret/g2/2-b", "2 2\n", "4\n").graded(GRADE).expect("right", "AC");
}

#[test]
fn the_examples_of_testdata_tools_are_not_a_contests_problems() {
    let folder = package("");
    folder.write("testdata_tools/gen.sh", "").write("testdata_tools/examples/p/problem.yaml", "");
    folder.write("testdata_tools/examples/p/data/generator.sh", "").case(
        "testdata_tools/examples/p/data/sample/1",
        "",
        "",
    );
    assert_eq!(folder.graded("verify .").submissions().len(), 1);
}
