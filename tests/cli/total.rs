//! `juror total`.
