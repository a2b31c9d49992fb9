//! Keeps one server running, and watches each of its requests.
//!
//! Nothing here becomes a verdict: whatever goes wrong ends the session with an error.

use super::spawn::{self, Child};
use super::{MOST_TASKS, Supervisor, processes, receive_descriptors, standard_streams, watch};
use crate::model::{Context, End, Facts, Fault, Limits, Result};
use crate::sandbox::linux::protocol::{Channel, Reply, Serve, Start};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{RecvFlags, SendFlags};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

const LONGEST_ANSWER: usize = 100;

struct Server {
    process: Child,
    control: OwnedFd,
    output: OwnedFd,
    /// The bytes that the working folder may hold.
    disk: u64,
}

/// What a server says when it is done with a request. The figures are those of the process that it forked, if any.
struct Answer {
    status: i32,
    cpu: Duration,
    memory: u64,
}

/// Starts the server, and passes it requests until the harness hangs up.
pub fn keep(supervisor: &mut Supervisor, channel: &mut Channel) -> Result<()> {
    let (start, streams): (Start, _) = channel.receive().unable_to("receive a server")?;
    let streams = standard_streams(streams)?;
    supervisor.enter_scratch(start.disk)?;
    let mut descriptors = receive_descriptors(channel, start.descriptors + 1)?;
    let control = descriptors.pop().expect("one more was received");
    let process = spawn::spawn(supervisor, &start, &streams, &descriptors)?;
    drop(descriptors);
    let [_, output, _] = streams;
    let server = Server { process, control, output, disk: start.disk };
    let served = server.serve_all(supervisor, channel, start.limits);
    watch::end_at_once(supervisor, &server.process, &start);
    served
}

impl Server {
    fn serve_all(&self, supervisor: &mut Supervisor, channel: &mut Channel, start_limits: Limits) -> Result<()> {
        self.wait_for_answer(supervisor, start_limits, Duration::ZERO, None, channel.as_fd())?;
        channel.send(&Reply::Ready, &[]).unable_to("answer")?;
        while let Ok((request, _)) = channel.receive::<Serve>() {
            supervisor.scratch.empty_in_place()?;
            supervisor.furnish(channel, request.limits, request.files)?;
            let facts = self.serve(supervisor, &request, channel.as_fd())?;
            supervisor.hand_back(channel, &request.collect, facts)?;
        }
        Ok(())
    }

    fn serve(&self, supervisor: &Supervisor, request: &Serve, harness: BorrowedFd) -> Result<Facts> {
        let (started, cpu_before) = (Instant::now(), processes::exact_cpu(self.process.pid));
        let words: Vec<&str> = ["run"].into_iter().chain(request.arguments.iter().map(String::as_str)).collect();
        rustix::net::send(&self.control, words.join("\0").as_bytes(), SendFlags::NOSIGNAL).unable_to("ask a server")?;
        let may_fork = Some(self.process.pid);
        let answer = self.wait_for_answer(supervisor, request.limits, cpu_before, may_fork, harness)?;
        let own_memory = processes::peak_memory(self.process.pid).ok_or_else(|| Fault::new("the server ended"))?;
        let facts = Facts {
            end: watch::end_of(answer.status),
            cpu: processes::exact_cpu(self.process.pid).saturating_sub(cpu_before) + answer.cpu,
            wall: started.elapsed(),
            memory: own_memory + answer.memory + supervisor.shared_memory_in_use(),
            starved: Duration::ZERO,
            ended_at: watch::now(),
        };
        self.check(supervisor, request.limits, facts.cpu, facts.wall, facts.memory)?;
        // Behind a gate there was one fork, and the server has waited for that.
        let has_left_processes = supervisor.fork_gate.is_none() && supervisor.processes_of(&self.process).len() > 1;
        if !matches!(facts.end, End::Exited(_)) || has_left_processes {
            return Err(Fault::new("a request did not end in good order"));
        }
        Ok(facts)
    }

    /// `may_fork` is the process that may do so once.
    fn wait_for_answer(
        &self,
        supervisor: &Supervisor,
        limits: Limits,
        cpu_before: Duration,
        mut may_fork: Option<libc::pid_t>,
        harness: BorrowedFd,
    ) -> Result<Answer> {
        let sources = [self.control.as_fd(), self.process.exit.as_fd(), harness];
        let sources = sources.into_iter().chain(supervisor.fork_gate.as_ref().map(AsFd::as_fd));
        let mut watched: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        let started = Instant::now();
        loop {
            poll(&mut watched, Some(&watch::TICK)).unable_to("wait for a server")?;
            match (watched.iter().position(|source| !source.revents().is_empty()), &supervisor.fork_gate) {
                (Some(0), _) => return self.read_answer(),
                (Some(3), Some(gate)) => gate.let_through(may_fork.take())?,
                (Some(_), _) => return Err(Fault::new("the server ended, or is no longer needed")),
                (None, _) => self.check_running(supervisor, limits, cpu_before, started.elapsed())?,
            }
        }
    }

    fn read_answer(&self) -> Result<Answer> {
        let mut bytes = [0; LONGEST_ANSWER];
        let (length, _) =
            rustix::net::recv(&self.control, &mut bytes, RecvFlags::empty()).unable_to("hear a server")?;
        let text = String::from_utf8_lossy(&bytes[..length]);
        let numbers: Option<Vec<u32>> = text.split(' ').map(|word| word.parse().ok()).collect();
        let Some(&[status, microseconds, kibibytes]) = numbers.as_deref() else {
            return Err(Fault::new("the server ended, or gave no answer"));
        };
        let (cpu, memory) = (Duration::from_micros(microseconds.into()), u64::from(kibibytes) << 10);
        Ok(Answer { status: status as i32, cpu, memory })
    }

    fn check_running(
        &self,
        supervisor: &Supervisor,
        limits: Limits,
        cpu_before: Duration,
        wall: Duration,
    ) -> Result<()> {
        let pids = supervisor.processes_of(&self.process);
        let samples: Vec<_> = pids.iter().copied().filter_map(processes::sample).collect();
        if samples.iter().map(|sample| sample.threads).sum::<u64>() > MOST_TASKS {
            return Err(Fault::new("a request started too many threads"));
        }
        let cpu = pids.iter().copied().map(processes::exact_cpu).sum::<Duration>().saturating_sub(cpu_before);
        let memory = samples.iter().map(|sample| sample.resident).sum::<u64>() + supervisor.shared_memory_in_use();
        self.check(supervisor, limits, cpu, wall, memory)
    }

    fn check(&self, supervisor: &Supervisor, limits: Limits, cpu: Duration, wall: Duration, memory: u64) -> Result<()> {
        let output = rustix::fs::fstat(&self.output).unable_to("measure an output")?.st_size as u64;
        let is_within = cpu <= limits.cpu && wall <= limits.wall && memory <= limits.memory && output <= limits.output;
        if !is_within || supervisor.scratch.is_overfull(self.disk, &[self.process.pid]) {
            return Err(Fault::new("a request passed its limits"));
        }
        Ok(())
    }
}
