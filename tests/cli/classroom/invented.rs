//! A seeded class of 200, which knows what each of its members has earned.

use crate::support::{SUM_C, SUM_SH};
use crate::uploads::zip;

/// Four secret tests, and a point for keeping to the convention.
pub const MOST: u32 = 5;
/// It is in every secret input, and so in what the programs print for them.
pub const SECRET: &str = "9173";

/// Right where the second number is 0, which is in two of the secret tests.
const SUBTRACTS_SH: &str = "read a b; echo $((a - b))\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upload {
    Right,
    HalfRight,
    Resubmitted,
    NestedZips,
    Windows1250,
    Utf16,
    DoesNotCompile,
    DocumentOnly,
    Nothing,
    TwoPrograms,
    Bomb,
    Escapes,
}
use Upload::*;

pub struct Student {
    pub first: &'static str,
    pub last: &'static str,
    pub id: usize,
    pub upload: Upload,
    pub days_late: u32,
}

pub fn class() -> Vec<Student> {
    let firsts = "Gábor Zoë Łukasz Győző Jiří Ada Ömer René Tünde Chen Noor Anna-Lena Ivo Mia Örs".split(' ');
    let lasts = "Kővári Müller Dvořák O'Neil Szűcs Wałęsa Li Nagy Smith-Ray Çelik Tóth Novák Weiß Okafor".split(' ');
    let mut names: Vec<_> = firsts.flat_map(|first| lasts.clone().map(move |last| (first, last))).collect();
    let mut random = fastrand::Rng::with_seed(200);
    random.shuffle(&mut names);
    let mut people = vec![
        (("Jane", "Doe"), Right),
        (("Jane", "Doe"), HalfRight),
        (("Jane", "Doe"), Nothing),
        (("", "Doe, John"), Resubmitted),
        (("", "=1+1"), HalfRight),
    ];
    let usual = [Right, HalfRight, Resubmitted, NestedZips, Windows1250, Utf16, DoesNotCompile, DocumentOnly, Nothing];
    let drawn = std::iter::repeat_with(|| usual[random.usize(..usual.len())]);
    let uploads = [TwoPrograms, Bomb, Escapes].into_iter().chain(usual).chain(drawn);
    people.extend(names.into_iter().zip(uploads).take(200 - people.len()));
    random.shuffle(&mut people);
    let student = |(id, ((first, last), upload))| Student {
        first,
        last,
        id,
        upload,
        days_late: random.u32(..10).saturating_sub(7),
    };
    (4001..).zip(people).map(student).collect()
}

pub fn tests_zip() -> Vec<u8> {
    zip(&[
        (
            "week 1/problem.toml",
            b"time_limit = \"10s\"\n[[rubric]]\nname = \"io\"\npoints = 1\ngiven_by = \"convention\"\n",
        ),
        ("week 1/sample/1.in", b"1 0\n"),
        ("week 1/sample/1.out", b"1\n"),
        ("week 1/secret/1.in", b"\xef\xbb\xbf917300 0\r\n"),
        ("week 1/secret/1.out", b"917300\r\n"),
        ("week 1/secret/2.in", b"917310 0"),
        ("week 1/secret/2.out", b"917310"),
        ("week 1/secret/3.in", b"917320 1\n"),
        ("week 1/secret/3.out", b"917321\n"),
        ("week 1/secret/4.in", b"917330 2\n"),
        ("week 1/secret/4.out", b"917332\n"),
    ])
}

impl Student {
    pub fn name(&self) -> String {
        format!("{} {}", self.first, self.last).trim().to_owned()
    }

    /// A point is lost for each day. `None` if a person has to decide.
    pub fn points(&self) -> Option<u32> {
        let earned = match self.upload {
            Right | Resubmitted | NestedZips | Windows1250 | Utf16 => MOST,
            HalfRight => 3,
            DoesNotCompile | DocumentOnly | Nothing => 0,
            TwoPrograms | Bomb | Escapes => return None,
        };
        Some(earned.saturating_sub(self.days_late))
    }

    /// The day in March on which they handed in, at ten to nine in the evening.
    pub fn day(&self) -> Option<u32> {
        (self.upload != Nothing).then_some(1 + self.days_late)
    }

    /// In the order of their arrival. A resubmission repeats a name.
    pub fn files(&self) -> Vec<(&'static str, Vec<u8>)> {
        let (right, half) = (SUM_SH.as_bytes(), SUBTRACTS_SH.as_bytes());
        match self.upload {
            Right => vec![("my solution.sh", right.into())],
            HalfRight => vec![("sum.sh", half.into())],
            Resubmitted => vec![("sum.sh", half.into()), ("sum.sh", right.into())],
            NestedZips => {
                let inner = zip(&[
                    ("házi/src/sum.c", SUM_C.as_bytes()),
                    ("házi/src/sum.c~", b"int main("),
                    ("házi/leírás.pdf", b"%PDF-1.4"),
                    ("__MACOSX/házi/src/._sum.c", b"\0\x05\x16\x07"),
                ]);
                vec![("work.zip", zip(&[("New folder/final.zip", &inner), ("New folder/.DS_Store", b"\0")]))]
            }
            Windows1250 => vec![("összeg.c", [b"// K\xe9t sz\xe1m \xf6sszege\r\n", SUM_C.as_bytes()].concat())],
            Utf16 => vec![("sum.c", format!("\u{feff}{SUM_C}").encode_utf16().flat_map(u16::to_le_bytes).collect())],
            DoesNotCompile => vec![("sum.c", b"int main(void) { return undeclared; }\n".into())],
            DocumentOnly => vec![("essay.pdf", b"%PDF-1.4".into())],
            Nothing => Vec::new(),
            TwoPrograms => vec![("one.sh", right.into()), ("other.sh", half.into())],
            Bomb => vec![("work.zip", zip(&[("sum.sh", right), ("zeros", &vec![0; 17 << 20])]))],
            Escapes => vec![("work.zip", zip(&[("../../sum.sh", right)]))],
        }
    }
}
