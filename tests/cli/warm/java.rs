//! Java in a JVM that stays.

use super::*;
use crate::coursework::unit_tests::has_junit;
use crate::sandbox::lab::has_tier;

/// Each is the end of `main`, which has `in`, `n` and `answer`.
#[rustfmt::skip]
const TRICKS: &[Trick] = &[
    Trick { name: "plain", code: "System.out.println(answer);", verdicts: ALL_PASS, is_warm: true },
    Trick { name: "static_state", verdicts: FOUR_PASS, is_warm: true, code: "
        System.out.println(n < 5 || runs > 0 ? answer : 0); runs++;" },
    Trick { name: "files_left", verdicts: FOUR_PASS, is_warm: true, code: r#"
        System.out.println(n < 5 || new File("note").exists() ? answer : 0); new FileWriter("note").close();"# },
    Trick { name: "closes_its_streams", verdicts: FOUR_PASS, is_warm: true, code: "
        in.close(); if (n >= 5) System.out.close(); System.out.println(answer);" },
    Trick { name: "replaces_its_streams", verdicts: FOUR_PASS, is_warm: true, code: "
        if (n >= 5) System.setOut(System.err); System.out.println(answer); System.setIn(null);" },
    Trick { name: "unflushed_writer", verdicts: FOUR_PASS, is_warm: true, code: "
        PrintWriter out = new PrintWriter(System.out); out.println(answer); if (n < 5) out.flush();" },
    Trick { name: "unflushed_bytes", verdicts: FOUR_PASS, is_warm: true, code: r#"
        for (char c : (answer + (n < 5 ? "\n" : "")).toCharArray()) System.out.write(c);"# },
    Trick { name: "late_error", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
        System.out.println(answer); if (n >= 5) throw new Error();" },
    Trick { name: "exit_code", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
        System.out.println(answer); if (n >= 5) System.exit(3);" },
    Trick { name: "exits_well", code: "System.out.println(answer); System.exit(0);", verdicts: ALL_PASS, is_warm: false },
    Trick { name: "properties", verdicts: FOUR_PASS, is_warm: false, code: r#"
        System.out.println(n < 5 || Boolean.getBoolean("here") ? answer : 0); System.setProperty("here", "true");"# },
    Trick { name: "locale", verdicts: FOUR_PASS, is_warm: false, code: "
        System.out.println(n < 5 || Locale.getDefault() == Locale.ITALY ? answer : 0); Locale.setDefault(Locale.ITALY);" },
    Trick { name: "thread", code: "new Thread(() -> System.out.println(answer)).start();", verdicts: ALL_PASS, is_warm: false },
    Trick { name: "exit_hook", verdicts: FOUR_PASS, is_warm: false, code: r#"
        System.out.println(answer);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(n < 5 ? "" : "bye")));"# },
    Trick { name: "raw_descriptors", verdicts: ALL_PASS, is_warm: false, code: "
        new PrintStream(new FileOutputStream(FileDescriptor.out)).println(answer);" },
    Trick { name: "reflection", verdicts: FOUR_PASS, is_warm: false, code: r#"
        Properties all = (Properties) System.class.getMethod("getProperties").invoke(null);
        System.out.println(all.put("here", "") != null || n < 5 ? answer : 0);"# },
    Trick { name: "seeds", verdicts: FOUR_PASS, is_warm: true, code: "
        System.out.println(n < 5 || random.nextLong() == new Random(1).nextLong() ? answer : 0); random.setSeed(1);" },
    Trick { name: "order_of_arrays", verdicts: ALL_PASS, is_warm: false, code: "
        Set<int[]> seen = new HashSet<>(); seen.add(new int[] {answer}); System.out.println(seen.iterator().next()[0]);" },
    Trick { name: "order_of_values", verdicts: ALL_PASS, is_warm: true, code: "
        Map<Integer, int[]> seen = new HashMap<>(); seen.put(n, new int[] {answer}); System.out.println(seen.get(n)[0]);" },
    Trick { name: "order_of_groups", verdicts: ALL_PASS, is_warm: false, code: "
        java.util.stream.Stream.of(java.time.LocalDate.of(2020, 1, n))
            .collect(java.util.stream.Collectors.groupingBy(java.time.LocalDate::getDayOfWeek))
            .forEach((day, dates) -> System.out.println(answer));" },
    Trick { name: "order_of_a_copy", verdicts: ALL_PASS, is_warm: false, code: "
        for (int[] one : new HashSet<>(Collections.singletonList(new int[] {answer}))) System.out.println(one[0]);" },
    Trick { name: "order_without_a_type", verdicts: ALL_PASS, is_warm: false, code: "
        var seen = new HashSet<>(); seen.add(new int[0]); System.out.println(answer * seen.size());" },
    Trick { name: "order_in_a_collection", verdicts: ALL_PASS, is_warm: false, code: "
        Map<Integer, Collection<int[]>> all = new TreeMap<>(); all.put(n, new HashSet<>()); all.get(n).add(new int[0]);
        System.out.println(answer * all.get(n).size());" },
    Trick { name: "order_of_constants", verdicts: ALL_PASS, is_warm: false, code: "
        System.out.println(Set.of(answer).iterator().next());" },
    Trick { name: "order_of_copied_values", verdicts: ALL_PASS, is_warm: true, code: "
        Set<Integer> seen = new HashSet<>(List.of(answer)); Map<String, Set<Integer>> all = new HashMap<>(4);
        all.computeIfAbsent(\"\", key -> new HashSet<>()).addAll(seen); all.get(\"\").forEach(System.out::println);" },
    Trick { name: "order_of_objects", verdicts: ALL_PASS, is_warm: false, code: "
        System.out.println(answer * new HashSet<>(Arrays.asList(new Main())).size());" },
];

#[test]
fn programs_that_try_to_tell_the_difference_fare_the_same() {
    if !has(&["javac"]) {
        return;
    }
    let folder = with_double();
    for Trick { name, code, .. } in TRICKS {
        let source = format!(
            "import java.io.*; import java.util.*;
            class Main {{ static int runs; static Random random = new Random();
            public static void main(String[] arguments) throws Exception {{
            Scanner in = new Scanner(System.in); int n = in.nextInt(), answer = 2 * n; {code} }} }}"
        );
        folder.write(&format!("class/{name}.java"), source);
    }
    check_tricks(&graded_both_ways(&folder, GRADE), TRICKS);
    if has_tier("landlock") {
        let results = folder.graded("grade class/plain.java -p double --jobs 1 --time-limit 30 --sandbox landlock");
        assert!(warm(&results, "plain").starts_with("-w"));
    }
}

#[test]
fn tests_of_both_junits_run_warm_unless_they_keep_time() {
    if !has_junit() {
        return;
    }
    let ordered = "import org.junit.*; @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)";
    for (start, annotation, is_warm) in [
        ("import org.junit.jupiter.api.*;", "@Test", true),
        (ordered, "@Test", true),
        (ordered, "@Test(timeout = 20000)", false),
    ] {
        let tests =
            (1..=8).map(|n| format!("{annotation} public void test{n}() {{ assert Calc.twice({n}) == 2 * {n}; }}\n"));
        let folder = Folder::new();
        folder.write(
            "double/CalcTest.java",
            format!("{start} public class CalcTest {{\n{}}}", tests.collect::<String>()),
        );
        let calc =
            "class Calc { static int runs; static int twice(int n) { return runs++ > 0 || n < 5 ? 2 * n : 0; } }";
        folder.write("class/ada/Calc.java", calc);
        let results = graded_both_ways(&folder, GRADE);
        assert_eq!((&*results.cases("ada"), warm(&results, "ada").contains('w')), (FOUR_PASS, is_warm));
    }
}
