// Wrong: the second message was copied from the first, so the removal is always blamed.
use std::{env, fs};

type Level = [bool; 3];

/// Whether `levels[k]` drops its load. Distances are in half cubes from the tower's axis.
fn topples(levels: &[Level], k: usize) -> bool {
    if k + 1 >= levels.len() {
        return false;
    }
    let (left, right) = match levels[k] {
        [false, false, false] => return true,
        [true, false, false] => (-3, -1),
        [false, false, true] => (1, 3),
        _ => return false,
    };
    let (mut weight, mut moment) = (0, 0);
    for (height, level) in levels[k + 1..].iter().enumerate() {
        weight += level.iter().filter(|&&block| block).count() as i64;
        if height % 2 == 1 {
            moment += 2 * (i64::from(level[2]) - i64::from(level[0]));
        }
    }
    moment < left * weight || moment > right * weight
}

fn play(numbers: &[usize]) -> String {
    let mut levels = vec![[true; 3]; numbers[0]];
    for (step, turn) in (1..).zip(numbers[1..].chunks(3)) {
        let (k, from, to) = (turn[0] - 1, turn[1] - 1, turn[2] - 1);
        levels[k][from] = false;
        if levels.last() == Some(&[false; 3]) {
            levels.pop();
        }
        if topples(&levels, k) {
            return format!("{step} az eltávolítás miatt\n");
        }
        if levels.last().map_or(true, |top| top[to]) {
            levels.push([false; 3]);
        }
        let top = levels.len() - 1;
        levels[top][to] = true;
        if topples(&levels, k) || topples(&levels, top.saturating_sub(1)) {
            return format!("{step} az eltávolítás miatt\n");
        }
    }
    "0\n".to_string()
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let input = fs::read_to_string(&args[1]).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    fs::write(&args[2], play(&numbers)).unwrap();
}
