//! Whom the server answers, and with which files.

use super::*;

#[test]
fn a_request_needs_the_token_the_host_and_the_origin() {
    let folder = graded(&["ada"], RUBRIC);
    let served = Served::start(&folder, "");
    let (host, path) = (&served.host, served.path_of(0, "marks"));
    assert!(host.starts_with("127.0.0.1:"), "{host}");
    let own = format!("Host: {host}\r\nOrigin: http://{host}\r\n");
    let before = folder.read("reports/marks.csv");
    for (method, path, headers) in [
        ("GET", "/".to_owned(), own.clone()),
        ("GET", "/index.html".to_owned(), own.clone()),
        ("GET", format!("/x{}", served.root), own.clone()),
        ("POST", path.replacen('/', "/0", 1), own.clone()),
        ("GET", served.root.clone(), format!("Host: {}\r\n", host.replace("127.0.0.1", "school.example"))),
        ("GET", served.root.clone(), format!("Host: {host}\r\nOrigin: http://school.example\r\n")),
        ("POST", path.clone(), format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n")),
        ("POST", path.clone(), format!("Host: {host}\r\nOrigin: null\r\n")),
        ("POST", path.clone(), format!("Host: {host}\r\n")),
    ] {
        let body = if method == "POST" { description("", "2").to_string() } else { String::new() };
        let answer = served.ask(method, &path, &headers, &body);
        assert_eq!(answer.status, 403, "{method} {path} {headers}");
        assert!(answer.body.starts_with("Refused: ") && !answer.body.contains("ada"), "{}", answer.body);
    }
    assert_eq!(folder.read("reports/marks.csv"), before);
    let by_name = format!("Host: {}\r\n", host.replace("127.0.0.1", "localhost"));
    assert_eq!(served.ask("GET", &served.root, &by_name, "").status, 200);
    assert_ne!(Served::start(&folder, "").root, served.root);
}

#[test]
fn only_the_documents_of_this_class_are_served_and_none_as_a_page() {
    let folder = Folder::with_sum();
    folder.write("class/ada/sum.sh", SUM_SH).write("class/bob/sum.sh", SUM_SH);
    folder.write("class/ada/about.html", "<script>alert(1)</script>").graded(GRADE);
    let served = Served::start(&folder, "");
    let documents = served.embedded("summary")["documents_at"].as_str().unwrap().to_owned();
    let copy = served.read(0, "work")["documents"][0]["copy"].as_str().unwrap().to_owned();
    let answer = served.get(&format!("{documents}{copy}"));
    assert_eq!(answer.body, "<script>alert(1)</script>");
    for header in ["content-type: text/plain", "content-security-policy: sandbox", "x-content-type-options: nosniff"] {
        assert!(answer.head.contains(header), "{}", answer.head);
    }

    let foreign = format!("{}.txt", &blake3::hash(b"other").to_hex()[..32]);
    folder.write(&format!("reports/documents/{foreign}"), "other");
    for rest in
        [&foreign, "../results.json", "..%2Fresults.json", "results.json", "", &format!("{}/0/marks", served.edition)]
    {
        assert_eq!(served.get(&format!("{documents}{rest}")).status, 404, "{rest}");
    }
    assert_eq!(served.get(&format!("{}marks.csv", served.root)).status, 404);
}

#[test]
fn what_keeps_it_from_starting_is_said() {
    let folder = graded(&["ada"], RUBRIC);
    folder.juror("mark elsewhere").exits(2).warns("there is no results.json to mark");
    folder.juror("mark reports/marks.csv").exits(2).warns("this is no folder of reports");
    let served = Served::start(&folder, "reports/results.json");
    let port = served.host.split_once(':').unwrap().1;
    folder.juror(&format!("mark --port {port}")).exits(2).warns("choose another with --port");
}
