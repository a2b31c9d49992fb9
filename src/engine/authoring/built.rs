//! A reference or a generator, ready to run.

use crate::solvers::Solver;
use crate::toolchain::Executable;

pub enum BuiltJuryProgram {
    Builtin(&'static dyn Solver),
    Program(Box<Executable>),
}
