// Wrong: pairs each can of the shorter row with the first one that fits.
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
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let (mut next, mut common) = (0, 0);
    for &x in short {
        if let Some(skipped) = long[next..].iter().position(|&y| matches(x, y)) {
            next += skipped + 1;
            common += 1;
        }
    }
    common
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens = input.bytes().filter(u8::is_ascii_digit).count();
    let rows: Vec<Vec<u8>> = input.lines().map(expand).collect();
    let (a, b) = (&rows[0], &rows[1]);
    println!("{}", tokens + a.len() + b.len() - 2 * common_length(a, b));
}
