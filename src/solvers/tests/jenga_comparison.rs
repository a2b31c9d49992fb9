//! What Jenga's comparison forgives.

use crate::solvers::Solver;
use crate::solvers::jenga::Jenga;

const TAKING: &[u8] = "12 az eltávolítás miatt\n".as_bytes();
const PUTTING: &[u8] = "12 az elhelyezés miatt\n".as_bytes();

const SPELLINGS_OF_TAKING: &[&[u8]] = &[
    TAKING,
    "12.\r\naz eltávolítás\nmiatt".as_bytes(),
    "12 AZ ELTÁVOLÍTÁS Miatt \n\n".as_bytes(),
    "\u{FEFF}12 az eltávolitás miatt".as_bytes(),
    "12 az elta\u{301}volI\u{301}ta\u{301}s miatt".as_bytes(),
    b"12 az eltavolitas miatt",
    b"12 az elt\xE1vol\xEDt\xE1s miatt",
    b"12 AZ ELT\xC1VOL\xCDT\xC1S MIATT",
    b"12 az elt\xA0vol\xA1t\xA0s miatt",
    b"12 AZ ELT\xB5VOL\xD6T\xB5S MIATT",
];

const SPELLINGS_OF_PUTTING: &[&[u8]] = &[
    PUTTING,
    "12. Az ElhelyezÉs miatt".as_bytes(),
    "12 az elhelyeze\u{301}s miatt".as_bytes(),
    b"12 az elhelyezes miatt",
    b"12 az elhelyez\xE9s miatt",
    b"12 AZ ELHELYEZ\xC9S MIATT",
    b"12 az elhelyez\x82s miatt",
    b"12 AZ ELHELYEZ\x90S MIATT",
];

#[test]
fn spellings_match_on_either_side_exactly_when_they_mean_the_same() {
    let standing: &[&[u8]] = &[b"0\n", b"0.", b"\xEF\xBB\xBF0\r\n"];
    let meanings = [SPELLINGS_OF_TAKING, SPELLINGS_OF_PUTTING, standing];
    let spellings = || meanings.iter().flat_map(|meaning| meaning.iter().map(move |text| (meaning, text)));
    for (expected, answer) in spellings() {
        for (found, output) in spellings() {
            let (difference, shown) = (Jenga.compare(answer, output), output.escape_ascii());
            assert_eq!(difference.is_none(), expected == found, "{shown}: {difference:?}");
        }
    }
}

#[test]
fn nothing_else_is_forgiven() {
    let outputs: &[&[u8]] = &[
        b"",
        b"12",
        b"az eltavolitas miatt",
        b"012 az eltavolitas miatt",
        b"+12 az eltavolitas miatt",
        b"12.. az eltavolitas miatt",
        b"12 . az eltavolitas miatt",
        b"12.az eltavolitas miatt",
        b"12 eltavolitas miatt",
        b"12 az eltavolitas",
        b"12 azeltavolitas miatt",
        b"12 az eltavolitas miatt.",
        b"12 az eltavolitas miatt az elhelyezes miatt",
        b"12 az elt?vol?t?s miatt",
        b"12 az eltvolts miatt",
        b"12 az elt\xE1vol\xA1t\xE1s miatt",
        b"12 az elt\xC3\xA1vol\xEDtas miatt",
        b"\xEF\xBB\xBF12 az elt\xE1vol\xEDt\xE1s miatt",
        "12 az eltàvolítás miatt".as_bytes(),
        "12 az éltávolítás miatt".as_bytes(),
        "12 az eltá\u{301}volítás miatt".as_bytes(),
        "12 az\u{A0}eltávolítás miatt".as_bytes(),
    ];
    for output in outputs {
        assert!(Jenga.compare(TAKING, output).is_some(), "{}", output.escape_ascii());
    }
    assert!(Jenga.compare(b"0", b"0 az eltavolitas miatt").is_some());
}

#[test]
fn a_difference_says_which_part_is_wrong() {
    let fault = |output: &[u8]| Jenga.compare(TAKING, output).unwrap();
    assert_eq!(fault(PUTTING), r#"wrong cause: expected "12 az eltávolítás miatt", found "12 az elhelyezés miatt""#);
    assert!(fault(b"13 az eltavolitas miatt").starts_with("wrong step"));
    assert!(fault(b"0").starts_with("wrong step"));
    assert!(fault(b"12").starts_with("not a step and a cause"));
    assert_eq!(Jenga.compare(b"x\n", b"x\n").unwrap(), r#"the answer "x" is neither 0 nor a step and a cause"#);
}
