//! A teacher's own test code.

mod any_command;
mod completeness;
mod discovery;
mod junit;
mod ownership;
mod python;
mod python_set_ups;

use crate::support::*;
use std::path::Path;
use std::process::Command;

#[must_use]
pub fn has_frameworks() -> bool {
    has_pytest() && has_junit() && has_googletest()
}

#[must_use]
pub fn has_pytest() -> bool {
    let is_there = Command::new("python3").args(["-s", "-c", "import pytest"]).output();
    is_installed("pytest", is_there.is_ok_and(|output| output.status.success()))
}

#[must_use]
pub fn has_junit() -> bool {
    let jars = ["junit4.jar", "junit-jupiter-api.jar"].map(|name| Path::new("/usr/share/java").join(name));
    has(&["javac"]) && is_installed("JUnit", jars.iter().all(|jar| jar.exists()))
}

#[must_use]
fn has_googletest() -> bool {
    has(&["g++"]) && is_installed("GoogleTest", Path::new("/usr/include/gtest/gtest.h").exists())
}

fn is_installed(name: &str, is_there: bool) -> bool {
    if !is_there {
        skip(&format!("{name} is not installed"));
    }
    is_there
}

/// The message of a contestant's case, and its trace.
#[track_caller]
fn told(results: &Results, who: &str, case: usize) -> String {
    let case = &results.of(who)["cases"][case];
    format!("{}\n{}", case["message"].as_str().unwrap(), case["detail"]["stderr"].as_str().unwrap_or_default())
}

const CALC_TESTS: &str = "\
import unittest
from calc import add, half

class TestCalc(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(1, 2), 3)

    def test_half(self):
        self.assertEqual(half(8), 4)
";

const ADD: &str = "def add(a, b):\n    return a + b\n";
const CALC: &str = "def add(a, b):\n    return a + b\ndef half(n):\n    return n // 2\n";
