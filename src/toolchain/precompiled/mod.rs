//! Precompiles the headers that many C++ programs start with.

mod headers;
mod options;

use super::compile::{Compiler, Products};
use super::recipe::{Attempt, Recipe};
use super::{Toolchain, built_files};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::Limits;
use crate::sandbox::PlacedFile;
use headers::Headers;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use tempfile::TempDir;

const HEADER: &str = "header.h";

/// Some headers, as one command sees them.
#[derive(Clone, Copy, Hash)]
pub struct WantedHeaders {
    /// Stands for the toolchain and the options.
    command: Key,
    headers: Headers,
}

/// The sets that have been precompiled, or are being.
#[derive(Default)]
pub struct PrecompiledHeaders(Mutex<Vec<Arc<Precompiled>>>);

struct Precompiled {
    of: WantedHeaders,
    /// Holds the header once it is made, or nothing if that failed.
    folder: OnceLock<Option<TempDir>>,
}

impl WantedHeaders {
    /// What the attempt could take from a precompiled header.
    pub fn of(attempt: &Attempt, recipe: &Recipe, toolchain: &Toolchain) -> Option<Self> {
        let (headers, command) = options::of(attempt, recipe, &toolchain.language)?;
        Some(Self { command: Key::of((toolchain.key(), command)), headers })
    }

    fn key(self, compiler: &Compiler) -> Key {
        Key::of(("header", self, compiler.limits, compiler.builder.sandbox.tier()))
    }
}

impl PrecompiledHeaders {
    /// What the attempt makes with the best header that there is. `None` if there is none, or the attempt fails with it.
    ///
    /// Nobody waits for a header that another slot is making: compiling without it is quicker.
    pub fn compile(&self, compiler: &Compiler, attempt: &Attempt, recipe: &Recipe) -> Option<Products> {
        let own = WantedHeaders::of(attempt, recipe, compiler.toolchain)?;
        if let Some(new) = self.claim(compiler, own) {
            new.folder.get_or_init(|| precompile(compiler, new.of, attempt, recipe));
        }
        let mut fitting = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        fitting.retain(|made| made.of.command == own.command && made.of.headers.are_among(own.headers));
        let ready = fitting.iter().filter_map(|made| Some((made.of.headers.cost(), made.folder.get()?.as_ref()?)));
        let folder = ready.max_by_key(|(cost, _)| *cost)?.1.path();
        let header = compiler.builder.sandbox.program_folder(folder).join(HEADER);
        let mut attempt = attempt.clone();
        attempt[0].extend(["-include".to_owned(), header.to_string_lossy().into_owned()]);
        Compiler { prebuilt: Some(folder), limits: compiler.quick_limits(), ..*compiler }
            .run_attempt(&attempt, recipe)
            .ok()?
            .ok()
    }

    /// A set that the caller is to precompile, if one pays, or is in the cache.
    fn claim(&self, compiler: &Compiler, own: WantedHeaders) -> Option<Arc<Precompiled>> {
        let headers_for_command = |uses: &mut dyn Iterator<Item = WantedHeaders>| -> Vec<Headers> {
            uses.filter(|one| one.command == own.command).map(|one| one.headers).collect()
        };
        let waiting = headers_for_command(&mut compiler.builder.upcoming.wanted_headers().into_iter());
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let made = headers_for_command(&mut all.iter().map(|made| made.of));
        let headers = if !made.contains(&own.headers) && compiler.builder.cache.contains(own.key(compiler)) {
            own.headers
        } else {
            headers::worth_precompiling(own.headers, &waiting, &made)?
        };
        let new = Arc::new(Precompiled { of: WantedHeaders { headers, ..own }, folder: OnceLock::new() });
        all.push(new.clone());
        Some(new)
    }
}

fn precompile(compiler: &Compiler, wanted: WantedHeaders, attempt: &Attempt, recipe: &Recipe) -> Option<TempDir> {
    let language = &compiler.toolchain.language;
    let (_, mut command) = options::of(attempt, recipe, language)?;
    command.extend(["-x", "c++-header", HEADER, "-o", &format!("{HEADER}.gch")].map(String::from));
    let content = buffer::sealed(wanted.headers.source(language.precompile.as_ref()?).as_bytes()).ok()?;
    let source = PlacedFile { name: HEADER.to_owned(), content };
    // A plain compile has to read the headers within its limits too.
    let limits = Limits { memory: compiler.limits.memory / 2, ..compiler.limits.stretched(0.5) };
    built_files::prebuild(&Compiler { limits, ..*compiler }, wanted.key(compiler), &command, vec![source])
}
