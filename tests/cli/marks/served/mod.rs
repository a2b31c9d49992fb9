//! `juror mark`, asked as its page asks it.

mod access;
mod changes;
mod comments;
mod reports;

use super::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use tempfile::NamedTempFile;

/// A running `juror mark`, and what its page knows.
struct Served {
    process: Child,
    errors: NamedTempFile,
    host: String,
    /// The page's path, with the token.
    root: String,
    edition: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Served {
    fn start(folder: &Folder, options: &str) -> Self {
        let errors = NamedTempFile::new().unwrap();
        let mut command = folder.command(&format!("mark {options}"));
        let mut process = command.stdout(Stdio::piped()).stderr(errors.reopen().unwrap()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let (host, token) =
            address.trim().strip_prefix("http://").expect("it prints its address").split_once('/').unwrap();
        let mut served =
            Self { process, errors, host: host.to_owned(), root: format!("/{token}"), edition: String::new() };
        served.reload();
        served
    }

    fn reload(&mut self) {
        self.edition = self.embedded("marking")["edition"].as_str().unwrap().to_owned();
    }

    fn embedded(&self, id: &str) -> Value {
        let page = self.get(&self.root).body;
        let (_, rest) = page.split_once(&format!("id=\"{id}\">")).unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }

    /// `headers` are whole lines.
    fn ask(&self, method: &str, path: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let fixed = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {length}");
        stream.write_all(format!("{method} {path} HTTP/1.1\r\n{headers}{fixed}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn get(&self, path: &str) -> Answer {
        self.ask("GET", path, &format!("Host: {}\r\n", self.host), "")
    }

    fn path_of(&self, at: usize, what: &str) -> String {
        format!("{}{}/{at}/{what}", self.root, self.edition)
    }

    fn read(&self, at: usize, what: &str) -> Value {
        serde_json::from_str(&self.get(&self.path_of(at, what)).body).unwrap()
    }

    fn post(&self, at: usize, change: &Value) -> Answer {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.host);
        self.ask("POST", &self.path_of(at, "marks"), &headers, &change.to_string())
    }

    /// Makes a change that has to be saved, and returns how the marking stands.
    #[track_caller]
    fn save(&self, at: usize, change: &Value) -> Value {
        let answer = self.post(at, change);
        let standing: Value = serde_json::from_str(&answer.body).expect(&answer.body);
        assert!(standing["refusal"].is_null(), "{standing:#}");
        standing
    }

    #[track_caller]
    fn refuses(&self, at: usize, change: &Value, reason: &str) {
        let standing: Value = serde_json::from_str(&self.post(at, change).body).unwrap();
        assert!(standing["refusal"].to_string().contains(reason), "{reason:?} is not in {standing:#}");
    }

    /// Presses Ctrl-C, and returns the exit code.
    fn stop(mut self) -> Option<i32> {
        self.interrupt()
    }

    fn stop_and_read_warnings(mut self) -> String {
        assert_eq!(self.interrupt(), Some(0));
        std::fs::read_to_string(self.errors.path()).unwrap()
    }

    fn interrupt(&mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.process), Signal::INT).unwrap();
        self.process.wait().unwrap().code()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn description(was: &str, now: &str) -> Value {
    json!({"kind": "cell", "field": {"item": "description"}, "was": was, "now": now})
}

fn cell(field: &str, was: &str, now: &str) -> Value {
    json!({"kind": "cell", "field": field, "was": was, "now": now})
}
