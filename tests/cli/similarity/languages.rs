//! Disguised copies in every language that has a grammar.

use super::*;

/// A program of two functions. Its author's names start with `my`.
struct Sample {
    extension: &'static str,
    comment: &'static str,
    head: &'static str,
    functions: [&'static str; 2],
    tail: &'static str,
}

const C_FUNCTIONS: [&str; 2] = [
    "static int myGcd(int myA, int myB) {\n  while (myB != 0) { int myC = myA % myB; myA = myB; myB = myC; }\n  return myA;\n}\n",
    "static int mySum(int myN) {\n  int myT = 0;\n  for (int myI = 1; myI <= myN; myI++) myT += myGcd(myI, 12) * 3;\n  return myT;\n}\n",
];

const SAMPLES: [Sample; 13] = [
    Sample {
        extension: "c",
        comment: "//",
        head: "#define myTwice(myX) (myX * 2)\n",
        functions: C_FUNCTIONS,
        tail: "",
    },
    Sample { extension: "cpp", comment: "//", head: "struct myBox { int myV; };\n", functions: C_FUNCTIONS, tail: "" },
    Sample { extension: "java", comment: "//", head: "class myMain {\n", functions: C_FUNCTIONS, tail: "}\n" },
    Sample { extension: "cs", comment: "//", head: "class myMain {\n", functions: C_FUNCTIONS, tail: "}\n" },
    Sample {
        extension: "py",
        comment: "#",
        head: "",
        functions: [
            "def myGcd(myA, myB):\n  \"\"\"Of myA.\"\"\"\n  while myB != 0:\n    myA, myB = myB, myA % myB\n  return myA\n",
            "def mySum(myN):\n  myT = 0\n  for myI in range(1, myN + 1):\n    myT += myGcd(myI, 12) * 3\n  return myT\n",
        ],
        tail: "print(f\"sum {mySum(4)}\")\n",
    },
    Sample {
        extension: "js",
        comment: "//",
        head: "",
        functions: [
            "function myGcd(myA, myB) {\n  while (myB !== 0) [myA, myB] = [myB, myA % myB];\n  return myA;\n}\n",
            "const mySum = (myN) => {\n  let myT = 0;\n  for (let myI = 1; myI <= myN; myI++) myT += myGcd(myI, 12);\n  return myT;\n};\n",
        ],
        tail: "console.log(`sum ${mySum(4)}`);\n",
    },
    Sample {
        extension: "go",
        comment: "//",
        head: "package main\n",
        functions: [
            "func myGcd(myA, myB int) int {\n  for myB != 0 { myA, myB = myB, myA%myB }\n  return myA\n}\n",
            "func main() {\n  myT := 0\n  for myI := 1; myI <= 4; myI++ { myT += myGcd(myI, 12) * 3 }\n  println(myT)\n}\n",
        ],
        tail: "",
    },
    Sample {
        extension: "rs",
        comment: "///",
        head: "macro_rules! myTwice { ($myX:expr) => { $myX * 2 }; }\n",
        functions: [
            "fn myGcd(myA: u32, myB: u32) -> u32 {\n  if myB == 0 { myA } else { myGcd(myB, myA % myB) }\n}\n",
            "fn main() {\n  let mut myT = 0;\n  for myI in 1..=4 { myT += myGcd(myI, 12) * 3; }\n  println!(\"{myT}\");\n}\n",
        ],
        tail: "",
    },
    Sample {
        extension: "pas",
        comment: "//",
        head: "program myMain;\n",
        functions: [
            "function myMax(myA, myB: integer): integer;\nbegin\n  if myA > myB then myMax := myA else myMax := myB;\nend;\n",
            "procedure myShow(myN: integer);\nvar myI: integer;\nbegin\n  for myI := 1 to myN do writeln(myI * 3);\nend;\n",
        ],
        tail: "begin\n  myShow(myMax(1, 4));\nend.\n",
    },
    Sample {
        extension: "sh",
        comment: "#",
        head: "",
        functions: [
            "myMax() {\n  if [ $1 -gt $2 ]; then myM=$1; else myM=$2; fi\n  echo \"max $myM\"\n}\n",
            "mySum() {\n  myT=0\n  for myI in 1 2 3; do myT=$((myT + myI * 3)); done\n  myMax $myT 4\n}\n",
        ],
        tail: "mySum\ncat <<myEnd\nsum $myT of ${myM}\nmyEnd\n",
    },
    Sample {
        extension: "kt",
        comment: "//",
        head: "package myApp\nimport kotlin.math.abs\n",
        functions: [
            "fun myGcd(myA: Int, myB: Int): Int {\n  return if (myB == 0) abs(myA) else myGcd(myB, myA % myB)\n}\n",
            "fun main() {\n  var myT = 0\n  for (myI in 1..4) myT += myGcd(myI, 12) * 3\n  println(\"$myT ${myT}\")\n}\n",
        ],
        tail: "",
    },
    Sample {
        extension: "hs",
        comment: "-- |",
        head: "import Data.List (sort)\n",
        functions: [
            "myGcd :: Int -> Int -> Int\nmyGcd myA 0 = myA\nmyGcd myA myB = myGcd myB (myA `mod` myB)\n",
            "mySum myN = sum (map myStep (sort [1 .. myN]))\n  where\n    myStep myI = myGcd myI 12 * 3\n",
        ],
        tail: "main = print (mySum 4)\n",
    },
    Sample {
        extension: "rb",
        comment: "#",
        head: "require 'myParts'\n",
        functions: [
            "def myGcd(myA, myB)\n  myA, myB = myB, myA % myB while myB != 0\n  myA\nend\n",
            "def mySum(myN:)\n  @myT = 0\n  (1..myN).each { |myI| @myT += myGcd(myI, 12) * 3 }\n  @myT\nend\n",
        ],
        tail: "puts \"sum #{mySum(myN: 4)}\"\n",
    },
];

/// A problem that takes none of these languages, so that no compiler is needed.
fn unbuilt() -> Folder {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "languages = [\"executable\"]\n");
    folder
}

#[test]
fn comments_layout_names_and_order_do_not_matter() {
    let folder = unbuilt();
    for Sample { extension, comment, head, functions: [first, second], tail } in SAMPLES {
        let copy = format!("{head}{comment} new\n{second}\n\n{comment} mine\n{first}{tail}");
        folder.write(&format!("class/{extension}-a.{extension}"), format!("{head}{first}{second}{tail}"));
        folder.write(&format!("class/{extension}-b.{extension}"), copy.replace("my", "other_").replace("  ", "\t"));
    }
    folder.juror(GRADE).exits(0);
    let pairs = pairs(&folder);
    for Sample { extension, .. } in SAMPLES {
        assert!(pairs.contains(&(format!("{extension}-a {extension}-b"), 1.0)), "{extension}: {pairs:?}");
    }
    assert!(pairs.iter().all(|(names, _)| names != "cs-a java-a"), "{pairs:?}");
}

#[test]
fn sources_that_would_hang_or_abort_a_scanner_do_neither() {
    let folder = unbuilt();
    // So long a source is cut off within its annotation.
    folder.write("class/ada.kt", format!("val a = 1\n@{}\n", "N".repeat(300_000)));
    folder.write("class/cy.rb", format!("a = <<{0}\ntext\n{0}\n", "A".repeat(300)));
    folder.write("class/dan.rb", format!("f({}<<AAAAAAAAA)\n", "<<AAAAAA, ".repeat(101)));
    let results = folder.write("class/eve.sh", program(1)).write("class/fay.sh", program(2)).graded(GRADE);
    assert_eq!(results.0["similarity"][0]["unread"], 2);
    assert_eq!(results.0["similarity"][0]["too_short"], 1);
}

#[test]
fn a_syntax_error_prototypes_or_several_files_hide_no_copy() {
    let folder = unbuilt();
    let [gcd, sum] = C_FUNCTIONS.map(|function| function.replace("static ", ""));
    let main = "int main(void) { return mySum(4); }\n";
    folder.write("class/ada.c", format!("{gcd}{sum}{main}"));
    folder.write("class/bob.c", format!("{}{sum}{main}", gcd.replace("return myA;", "return myA +")));
    folder.write("class/cy/main.c", format!("#include \"parts.h\"\nint mySum(int);\n{main}"));
    folder.write("class/cy/parts.h", format!("int myGcd(int, int);\n{sum}{gcd}")).juror(GRADE).exits(0);
    assert_eq!(pairs(&folder)[0], ("ada cy".to_owned(), 1.0));
    assert_eq!(alike(&folder), "ada cy, ada bob, bob cy");
}
