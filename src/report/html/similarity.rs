//! The JSON in index.html that script/similarity.js shows.

use crate::record::Record;
use serde::Serialize;

pub fn data(_: &Record) -> impl Serialize {}
