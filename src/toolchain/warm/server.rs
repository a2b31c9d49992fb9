//! A server in the sandbox, with the files that are its standard streams for one request after another.

use super::runtime::Runtime;
use crate::files::buffer;
use crate::model::{Context, Fault, Result};
use crate::os::{memory_file, pipe};
use crate::sandbox::{Finished, Permissions, Request, Run, Server, ServerStart};
use crate::toolchain::{Builder, Outcome};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;

pub struct RunningServer {
    server: Box<dyn Server>,
    input: File,
    /// The server's handle on the input.
    input_to_read: File,
    stdout: File,
    stderr: File,
}

impl RunningServer {
    pub fn start(
        builder: &Builder,
        permissions: &Permissions,
        mut run: Run,
        runtime: Runtime,
        forks: bool,
    ) -> Result<Self> {
        let (input, stdout, stderr) = (buffer::empty()?, buffer::empty()?, buffer::empty()?);
        let input_to_read = memory_file::read_only(&input).unable_to("open an input")?;
        let (control, servers_end) = pipe::create_for_packets().unable_to("open a socket to a server")?;
        // Java can name no descriptor but the first three, so its requests come on standard input.
        let (first, fourth) = match runtime {
            Runtime::Python => (input_to_read.as_fd(), servers_end.as_fd()),
            Runtime::Java => (servers_end.as_fd(), input_to_read.as_fd()),
        };
        run.descriptors = vec![fourth.try_clone_to_owned().unable_to("pass on a file")?];
        let start = ServerStart {
            run: &run,
            streams: [first, stdout.as_fd(), stderr.as_fd()],
            control: control.as_fd(),
            forks,
        };
        let server = builder.sandbox.start_server(permissions, &start, &builder.cancel)?;
        // What a runtime says when it starts is a part of every cold run's output.
        if buffer::size(&stdout)? + buffer::size(&stderr)? > 0 {
            return Err(Fault::new("a server printed something as it started"));
        }
        Ok(Self { server, input, input_to_read, stdout, stderr })
    }

    /// After an error the server is of no more use.
    pub fn serve(&mut self, request: &Request, stdin: Option<File>) -> Result<Outcome> {
        for file in [&self.input, &self.stdout, &self.stderr] {
            buffer::rewound(file)?.set_len(0).unable_to("empty a stream")?;
        }
        if let Some(mut stdin) = stdin {
            io::copy(&mut stdin, &mut self.input).unable_to("copy an input into memory")?;
        }
        buffer::rewound(&self.input_to_read)?;
        let Finished { facts, files } = self.server.serve(request)?;
        if buffer::size(&self.stderr)? > request.limits.output {
            return Err(Fault::new("a request passed its limits"));
        }
        // Copies, since the next request empties these.
        let stdout = buffer::sealed(buffer::rewound(&self.stdout)?)?;
        Ok(Outcome { facts, stdout, stderr: buffer::sealed(buffer::rewound(&self.stderr)?)?, files })
    }
}
