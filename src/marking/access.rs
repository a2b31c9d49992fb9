//! Who may ask: a page of this server that has its token.

use crate::model::{Context, Result};
use axum::http::{HeaderMap, Method, header};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

/// The first parts of the server's paths, which are random.
pub struct Access {
    port: u16,
    pub page_token: String,
    /// It only reads documents. A PDF can learn its own address, so that must not hold the page's token.
    pub documents_token: String,
    pub launch_token: String,
    is_launched: AtomicBool,
}

impl Access {
    pub fn new(port: u16) -> Result<Self> {
        Ok(Self {
            port,
            page_token: random_token()?,
            documents_token: random_token()?,
            launch_token: random_token()?,
            is_launched: AtomicBool::new(false),
        })
    }

    pub fn page_address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.page_token)
    }

    pub fn single_use_address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.launch_token)
    }

    /// Why a request is refused, if it is.
    pub fn objection(&self, method: &Method, path: &str, headers: &HeaderMap) -> Option<&'static str> {
        // Another site can point a name of its own at this machine, but its requests then bear that name.
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port)) {
            return Some("this server answers only at the address that `juror mark` printed");
        }
        let is_from_elsewhere = match headers.get(header::ORIGIN) {
            Some(origin) => *origin != format!("http://{host}"),
            None => !method.is_safe(),
        };
        if is_from_elsewhere {
            return Some("this server answers only its own page");
        }
        let given = path.split('/').nth(1).unwrap_or_default();
        let is_admitted = is_equal(given, &self.page_token)
            || is_equal(given, &self.documents_token)
            || (is_equal(given, &self.launch_token) && !self.is_launched.swap(true, Ordering::Relaxed));
        if is_admitted {
            None
        } else {
            Some("open the whole address that `juror mark` printed; each run has a new one")
        }
    }
}

/// Hashes are compared in constant time.
fn is_equal(given: &str, token: &str) -> bool {
    blake3::hash(given.as_bytes()) == blake3::hash(token.as_bytes())
}

fn random_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string())).unable_to("get random bytes")?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
