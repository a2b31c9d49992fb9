//! Small files that stand for much, and long lists. Memory is capped, so that a waste of it fails.

use super::*;
use crate::uploads::zip;
use rust_xlsxwriter::Workbook;
use std::path::Path;

/// Runs `report` in 1 GiB of address space.
fn report_capped(folder: &Folder, options: &str) -> Ran {
    let mut command = folder.command_of(Path::new("sh"), "-c 'ulimit -v 1048576 && exec \"$0\" \"$@\"'");
    Ran::of(command.arg(JUROR).args(REPORT.split(' ')).args(options.split(' ')))
}

fn xlsx_roster(strays: &[(u32, u16)]) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_column(0, 0, ["name", "ada", "bob"]).unwrap();
    for &(row, column) in strays {
        sheet.write_string(row, column, "x").unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn ods_roster(last_rows: &str) -> Vec<u8> {
    let row = |name| format!("<table:table-row>{}</table:table-row>", ods_cell(name));
    let content = format!(
        "<office:document-content xmlns:office='o' xmlns:table='t' xmlns:text='x'><office:body><office:spreadsheet>\
         <table:table table:name='a'>{}{}{}{last_rows}</table:table></office:spreadsheet></office:body>\
         </office:document-content>",
        row("name"),
        row("ada"),
        row("bob")
    );
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn ods_cell(text: &str) -> String {
    format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
}

#[test]
fn a_stray_cell_far_from_the_table_costs_nothing() {
    let folder = graded(&["ada"], "");
    for stray in [(1_048_575, 25), (4999, 16_383)] {
        folder.write("roster.xlsx", xlsx_roster(&[stray]));
        report_capped(&folder, "--roster roster.xlsx").exits(0);
        assert_eq!(totals(&folder), "ada: 3; bob: 0");
    }
    folder.write("roster.xlsx", xlsx_roster(&(9..9000).map(|row| (row, 16_383)).collect::<Vec<_>>()));
    report_capped(&folder, "--roster roster.xlsx").exits(2).warns("more than 4000000 cells");
}

#[test]
fn an_ods_is_measured_before_it_is_opened() {
    let folder = graded(&["ada"], "");
    let gap = "<table:table-cell table:number-columns-repeated='60'/>";
    let empty = format!("<table:table-row table:number-rows-repeated='1000000'>{gap}</table:table-row>");
    folder.write("roster.ods", ods_roster(&empty));
    report_capped(&folder, "--roster roster.ods").exits(0);
    assert_eq!(totals(&folder), "ada: 3; bob: 0");
    folder
        .write("roster.ods", ods_roster(&format!("{empty}<table:table-row>{gap}{}</table:table-row>", ods_cell("x"))));
    report_capped(&folder, "--roster roster.ods").exits(2).warns("more than 4000000 cells");
    let spaces = ods_cell("<text:s text:c='2000000000'/>");
    folder.write("roster.ods", ods_roster(&format!("<table:table-row>{spaces}</table:table-row>")));
    report_capped(&folder, "--roster roster.ods").exits(2).warns("more than 64 MiB");
}

#[test]
fn long_lines_are_read_or_refused_at_a_limit() {
    let folder = graded(&["ada"], "");
    let words = (0..20_000).map(|at| format!("w{}", char::from(b'a' + (at % 26) as u8))).collect::<Vec<_>>().join(" ");
    folder.write("roster.csv", format!("name\nada\n{words}\n"));
    report_capped(&folder, "--roster roster.csv").exits(2).warns("line 3").warns("longer than 500 characters");
    folder.write("m.csv", format!("contestant,override\n{words},1\n"));
    report_capped(&folder, "--marks m.csv").exits(0).warns("matches no single contestant");
    folder.write("roster.csv", format!("name{}\n{}", ",x".repeat(20_000), "ada\n".repeat(20_000)));
    report_capped(&folder, "--roster roster.csv").exits(2).warns("more than 4000000 cells");
}

#[test]
fn one_upload_is_found_among_thousands_of_namesakes() {
    let folder = Folder::with_sum();
    folder.write("class/doejane_2500_1_sum.sh", SUM_SH).graded(GRADE);
    let rows: String = (1..=20_000).map(|id| format!("\"Doe, Jane\",{id},A,\n")).collect();
    folder.write("export.csv", format!("Student,ID,Section,Sum (2)\n{rows}"));
    report_capped(&folder, "--gradebook export.csv").exits(0);
    let expected = format!("{}3{}", "0,".repeat(2499), ",0".repeat(17_500));
    assert!(column(&folder, "reports/gradebook.csv", "Sum (2)") == expected);
}

#[test]
fn a_file_name_of_thousands_of_words_is_sorted_like_any_other() {
    let folder = Folder::with_sum();
    let name = format!("ada/{}sum.sh", "a_".repeat(5000));
    folder.case("echo/1", "x\n", "x\n").write("class.zip", zip(&[(&name, SUM_SH.as_bytes()), ("bob/echo.sh", b"cat")]));
    folder.juror("grade class.zip -p sum -p echo --dry-run").exits(0).prints("2 contestants");
}
