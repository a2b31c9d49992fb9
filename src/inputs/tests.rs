use super::*;
use std::collections::BTreeSet;

/// Mutants of each test, and all that those shrink to in one step.
fn made_from(tests: &[&str], notation: Notation, secrets: Secrets) -> BTreeSet<String> {
    let space = InputSpace::learn(tests, notation, secrets);
    let mut random = fastrand::Rng::with_seed(5);
    let mut inputs = BTreeSet::new();
    for test in tests.iter().cycle().take(40) {
        if let Some(mutant) = space.mutate(test, &mut random) {
            inputs.extend(space.smaller(&mutant).take(5));
            inputs.insert(mutant);
        }
    }
    assert!(inputs.len() >= 15, "{inputs:?}");
    inputs
}

fn rows(input: &str) -> Vec<Vec<i64>> {
    input.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

#[test]
fn a_count_fits_its_list_and_numbers_keep_their_range() {
    let tests = ["2\n7 40\n", "5\n3 90 12 12 6\n", "3\n55 8 21\n"];
    let mut counts = BTreeSet::new();
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let rows = rows(&input);
        assert_eq!(rows[0], [rows[1].len() as i64], "{input}");
        assert!(rows.len() == 2 && rows[1].iter().all(|number| (3..=90).contains(number)), "{input}");
        counts.insert(rows[0][0]);
    }
    assert_eq!(counts, [2, 3, 4, 5].into());
}

#[test]
fn edges_join_two_vertices_of_the_graph() {
    let tests = ["3 2\n1 2\n3 2\n", "7 4\n1 7\n2 5\n6 3\n4 1\n", "5 1\n2 4\n", "6 5\n1 2\n2 3\n5 4\n6 1\n3 6\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let rows = rows(&input);
        assert_eq!(rows[0][1], rows.len() as i64 - 1, "{input}");
        for edge in &rows[1..] {
            assert!(edge[0] != edge[1] && edge.iter().all(|vertex| (1..=rows[0][0]).contains(vertex)), "{input}");
        }
    }
}

#[test]
fn keywords_keep_their_arguments_and_grids_their_size() {
    let tests = ["push 4\npop\n", "push 1\npush 9\npop\npush 3\n", "push 7\npop\npush 2\npop\npush 5\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let is_command = |line: &str| line == "pop" || line.strip_prefix("push ").is_some_and(|rest| rest.len() == 1);
        assert!(input.lines().all(is_command), "{input}");
    }
    let tests =
        ["2 3\n#..\n.#.\n", "3 5\n..#..\n#####\n.#..#\n", "4 4\n....\n.##.\n#..#\n##.#\n", "2 5\n#.#.#\n...##\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let (head, grid) = input.split_once('\n').unwrap();
        let widths: Vec<i64> = grid.lines().map(|row| row.len() as i64).collect();
        assert_eq!(widths, vec![rows(head)[0][1]; rows(head)[0][0] as usize], "{input}");
    }
}

#[test]
fn each_instance_of_an_input_keeps_its_own_count() {
    let tests = ["2\n3\n4 1 7\n2\n9 2\n", "1\n4\n8 8 3 5\n", "3\n1\n6\n5\n2 9 1 4 3\n2\n5 7\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let rows = rows(&input);
        assert_eq!(rows[0], [rows.len() as i64 / 2], "{input}");
        assert!(rows[1..].chunks(2).all(|block| block[0] == [block[1].len() as i64]), "{input}");
    }
    let tests = ["2\n3 2\n1 2\n3 2\n4 1\n1 4\n", "1\n5 3\n2 4\n1 5\n3 1\n", "3\n2 1\n1 2\n4 2\n4 1\n2 3\n6 1\n6 2\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        let rows = rows(&input);
        let end = (0..rows[0][0]).fold(1, |header, _| header + 1 + rows[header][1] as usize);
        assert!(end == rows.len() && rows[1..].iter().all(|row| row.len() == 2), "{input}");
    }
}

#[test]
fn a_maze_keeps_its_one_start() {
    let tests = ["2 4\nS.#.\n.#.E\n", "3 5\n..#E.\n#####\n.#S.#\n", "4 4\nE...\n.##.\n#..#\n##S#\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        assert_eq!([input.matches('S').count(), input.matches('E').count()], [1, 1], "{input}");
    }
}

#[test]
fn a_secret_in_another_order_is_still_a_secret() {
    let tests = ["ab\nba\n", "ba\nbb\n", "bb\naa\n"];
    let space = InputSpace::learn(&tests, Notation::Plain, Secrets::new(&tests, &[], Notation::Plain));
    assert!(!space.admits("ba\nab\n") && space.admits("ab\naa\n"));
}

#[test]
fn no_input_has_one_instance_of_a_secret_one() {
    let tests = ["3\n697 185 672\n20 21 29\n40 12 77\n", "2\n731 408 952\n15 15 90\n", "1\n11 60 61\n"];
    for input in made_from(&tests, Notation::Plain, Secrets::new(&tests, &[], Notation::Plain)) {
        assert!(
            tests.iter().flat_map(|test| test.lines().skip(1)).all(|line| !input.lines().any(|own| own == line)),
            "{input}"
        );
    }
}

#[test]
fn a_call_keeps_its_name_and_a_sorted_list_stays_sorted() {
    let tests = ["find2(42, [1, 5, 10])", "find2(3, [2, 30, 50, 61, 70])", "find2(-5, [4, 9])"];
    for input in made_from(&tests, Notation::Call, Secrets::default()) {
        let (_, list) = input.strip_prefix("find2(").unwrap().strip_suffix("])").unwrap().split_once(", [").unwrap();
        assert!(rows(&list.replace(',', ""))[0].is_sorted_by(|a, b| a < b), "{input}");
    }
}

#[test]
fn quotation_marks_stay_in_pairs() {
    let tests = [r#""one""#, r#""two three""#, r#""four" "five" "six seven""#];
    for input in made_from(&tests, Notation::Plain, Secrets::default()) {
        assert_eq!(input.matches('"').count() % 2, 0, "{input}");
    }
}

#[test]
fn no_input_has_half_of_a_secret_one() {
    let tests = ["4 811 523 977 640", "3 702 359 128", "6 150 999 431 286 864 575"];
    for input in made_from(&tests, Notation::Plain, Secrets::new(&tests, &[], Notation::Plain)) {
        for test in tests {
            let half = test.len().div_ceil(2);
            assert!((half..=test.len()).all(|end| !input.contains(&test[end - half..end])), "{input}");
        }
    }
}

#[test]
fn any_text_is_cut_into_pieces_without_loss_and_can_be_edited() {
    let mut random = fastrand::Rng::with_seed(6);
    let parts = ["ő", " ", "\n", "-", "9", "0", ".", "a", "#", "(", ")", "[", ",", "'", "\\", "2147483647"];
    for round in 0..150 {
        let notation = if round % 2 == 0 { Notation::Plain } else { Notation::Call };
        let mut text = || (0..random.usize(..14)).map(|_| random.choice(parts).unwrap()).collect::<String>();
        let tests = [text(), text(), text()];
        let space = InputSpace::learn(&tests.each_ref().map(String::as_str), notation, Secrets::default());
        for test in &tests {
            assert_eq!(Pieces::of(test, notation).text(), *test);
            assert!(space.admits(test), "{test:?} of {tests:?}");
            assert!(space.mutate(test, &mut random).is_none_or(|mutant| space.admits(&mutant)));
            assert!(space.smaller(test).all(|smaller| smaller.len() <= test.len()));
        }
    }
}
