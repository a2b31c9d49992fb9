//! The copies of what was handed in beside the programs.

use super::*;
use serde_json::json;
use std::fs;

fn class() -> Folder {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", RUBRIC).write("class/ada/sum.sh", SUM_SH).write("class/bob/sum.sh", SUM_SH);
    folder
}

/// The extensions of the copies in an output folder.
fn copies(folder: &Folder, out: &str) -> String {
    let entries = fs::read_dir(folder.path(&format!("{out}/documents"))).unwrap();
    let mut extensions: Vec<_> = entries.map(|entry| entry.unwrap().path().extension().unwrap().to_owned()).collect();
    extensions.sort();
    extensions.join(" ".as_ref()).into_string().unwrap()
}

/// What index.html has of the first contestant's documents.
fn shown(folder: &Folder) -> Value {
    let page = folder.read("reports/index.html");
    let (_, rest) = page.split_once("id=\"documents\">").unwrap();
    serde_json::from_str(rest.split(['\n', '<']).next().unwrap()).unwrap()
}

#[test]
fn no_copy_has_an_extension_that_a_browser_or_a_desktop_would_run() {
    let folder = class();
    for name in ["a.html", "b.svg", "c.PDF", "d.png", "e.docx", "f.desktop", ".hidden"] {
        folder.write(&format!("class/ada/{name}"), name);
    }
    folder.write("class/ada/g.exe", b"MZ\0\0").graded(GRADE);
    assert_eq!(copies(&folder, "reports"), "bin docx pdf png txt txt txt");
}

#[test]
fn text_is_shown_alike_however_it_was_saved() {
    let folder = class();
    let text = "Le café est très apprécié,\r\nmême à côté.\r\n";
    let wide = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    folder.write("class/ada/a.txt", text).write("class/ada/b.txt", Vec::from_iter(wide));
    folder.write("class/ada/c.txt", Vec::from_iter(text.chars().map(|letter| letter as u8))).graded(GRADE);
    for at in 0..3 {
        assert_eq!(shown(&folder)[at]["content"], json!([text.replace('\r', "")]), "{at}");
    }
}

#[test]
fn a_page_becomes_its_text_and_a_long_text_is_cut_between_letters() {
    let folder = class();
    let page = "<style>p{}</style><p>Caf&eacute; &lt;3</p><a href=\"http://a.example/\">mine</a><script>x()</script>";
    folder.write("class/ada/a.html", page).write("class/ada/b.txt", "€".repeat(200_000)).graded(GRADE);
    let documents = shown(&folder);
    assert_eq!(documents[0]["content"], json!(["Café <3\nmine (http://a.example/)"]));
    assert_eq!(documents[1]["is_cut"], true);
    assert_eq!(documents[1]["content"][0].as_str().unwrap().replace('€', ""), "\n");
}

#[test]
fn a_document_that_cannot_be_shown_says_why() {
    let folder = class();
    folder.write("class/ada/a.txt", "Mine");
    fs::File::create(folder.path("class/ada/b.pdf")).unwrap().set_len(33 << 20).unwrap();
    folder.graded(GRADE);
    fs::remove_dir_all(folder.path("reports/documents")).unwrap();
    folder.juror(REPORT).exits(0);
    assert!(shown(&folder)[0]["absence"].as_str().unwrap().contains("its copy is gone"));
    assert!(shown(&folder)[1]["absence"].as_str().unwrap().contains("too large"));
}

#[test]
fn copies_follow_the_results_and_those_of_an_earlier_class_go() {
    let folder = class();
    folder.write("class/ada/a.pdf", "%PDF").write("class/bob/b.txt", "Mine").write("reports/documents/own.odt", "");
    folder.graded(GRADE);
    folder.graded(&format!("{GRADE} --only ada"));
    folder.juror(&format!("{REPORT} --out other")).exits(0);
    for shard in 1..=2 {
        folder.juror(&format!("{GRADE} --shard {shard}/2 --out part{shard}")).exits(0);
    }
    folder.juror("merge part2 part1/results.json --out merged").exits(0);
    assert_eq!([copies(&folder, "other"), copies(&folder, "merged")], ["pdf txt", "pdf txt"]);
    fs::remove_file(folder.path("class/ada/a.pdf")).unwrap();
    folder.graded(GRADE);
    assert_eq!(copies(&folder, "reports"), "odt txt");
}

#[test]
fn results_cannot_name_a_file_outside_the_folder() {
    let folder = class();
    folder.write("class/ada/a.txt", "Mine").graded(GRADE);
    edit_results(&folder, |results| results["contestants"][0]["attachments"][0]["copy"] = json!("../../sum/1.ans"));
    folder.juror(REPORT).exits(2).warns("is not the name of a document's copy");
}

#[test]
fn reports_that_lie_in_the_class_are_nobodys_upload() {
    let folder = class();
    folder.write("class/ada/a.txt", "Mine");
    for _ in 0..2 {
        folder.juror(&format!("{GRADE} --out class/reports")).exits(0);
        assert_eq!(column(&folder, "class/reports/grades.csv", "contestant"), "ada,bob");
    }
}
