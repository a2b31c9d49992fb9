use super::{GRADE, hand_in, hand_in_words, problem_with};

/// Remembers in its feedback folder that the first pass is over.
const TWO_PASSES: &str = r#"read reply
case $reply in
    endless) echo again > $3nextpass.in; exit 42;;
    rejected) echo again > $3nextpass.in; exit 43;;
esac
if [ -f $3seen ]; then [ "$reply" = "$(cat $1)" ] && exit 42; exit 43; fi
touch $3seen; echo second > $3nextpass.in; exit 42
"#;

const ECHO: &str = "read line; echo $line";

#[test]
fn each_pass_gets_the_input_that_the_last_one_left() {
    for (role, greeting) in [("checker", ""), ("interactor", "cat $1\n")] {
        let folder = problem_with(role, "icpc", &format!("{greeting}{TWO_PASSES}"), "passes = 2");
        hand_in_words(&folder, "endless rejected wrong");
        hand_in(&folder, &[("right", ECHO), ("crash", "read line; echo $line; [ \"$line\" != second ]")]);
        folder.juror(GRADE).exits(3);
        let results = folder.results();
        results.expect("right", "AC").expect("wrong", "WA").expect("crash", "RTE");
        results.unjudged("endless", "more passes").unjudged("rejected", "after rejecting");
    }
}

#[test]
fn a_first_pass_alone_is_not_accepted() {
    let folder = problem_with("checker", "icpc", TWO_PASSES, "");
    hand_in_words(&folder, "wrong");
    folder.juror(GRADE).exits(3);
    folder.results().unjudged("wrong", "more passes");
}
