//! The local server of `juror mark`.
//!
//! The sheets are the truth. A change is in its sheet before it is answered, and every answer is derived from the sheets.

mod access;
mod follow;
mod routes;
mod session;
mod undone;
mod views;

pub use follow::ReportWriter;
pub use session::{Session, SheetReader};

use crate::model::{Context, Fault, Result};
use access::Access;
use session::Shared;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

/// A server that answers until the process ends.
pub struct Server {
    session: Shared,
    access: Arc<Access>,
}

impl Server {
    /// Port 0 stands for any that is free.
    pub fn start(session: Session, port: u16, hides_names: bool) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            Fault::io(format_args!("cannot listen on port {port}"), &error)
                .help("choose another with --port, or leave that out")
        })?;
        let access = Arc::new(Access::new(listener.local_addr().unable_to("listen")?.port())?);
        let session = Shared::new(session);
        let router = routes::router(session.clone(), access.clone(), hides_names);

        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().unable_to("start the server")?;
        listener.set_nonblocking(true).unable_to("listen")?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).unable_to("listen")?;
        thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
        Ok(Self { session, access })
    }

    pub fn address(&self) -> String {
        self.access.page_address()
    }

    /// Leads to the page once. It is for a browser's command line, which other users of the machine can read.
    pub fn single_use_address(&self) -> String {
        self.access.single_use_address()
    }

    /// Writes the reports if the sheets have changed, and have been left alone for a moment.
    pub fn follow_sheets(&self, write: ReportWriter) -> Result<()> {
        follow::when_quiet(&self.session, write)
    }

    /// A line for each change that was saved here, and that the sheets lack now.
    pub fn undone_changes(&self) -> Vec<String> {
        self.session.lock().undone_changes()
    }

    /// Takes no more changes, and brings the reports up to date.
    pub fn finish(&self, write: ReportWriter) -> Result<()> {
        follow::for_the_last_time(&self.session, write)
    }
}
