// Crashes: forgets that tokens can make the second row longer than 1,000.
use std::io::{self, Read};

const ANY: u8 = b'?';

fn expand(row: &str) -> Vec<u8> {
    let mut cans = Vec::new();
    for c in row.bytes() {
        if c.is_ascii_digit() {
            cans.resize(cans.len() + usize::from(c - b'0'), ANY);
        } else {
            cans.push(c);
        }
    }
    cans
}

fn matches(x: u8, y: u8) -> bool {
    x == y || x == ANY || y == ANY
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    let mut before = [0; 1001];
    for &x in a {
        let mut now = [0; 1001];
        for (j, &y) in b.iter().enumerate() {
            let paired = before[j] + usize::from(matches(x, y));
            now[j + 1] = paired.max(before[j + 1]).max(now[j]);
        }
        before = now;
    }
    before[b.len()]
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens = input.bytes().filter(u8::is_ascii_digit).count();
    let rows: Vec<Vec<u8>> = input.lines().map(expand).collect();
    let (a, b) = (&rows[0], &rows[1]);
    println!("{}", tokens + a.len() + b.len() - 2 * common_length(a, b));
}
