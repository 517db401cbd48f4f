//! Running a program, and its children, no longer than allowed and no longer than tabiya.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

const POLL: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Succeeded,
    Failed(ExitStatus),
    TimedOut,
    Interrupted,
}

pub(super) fn run(command: &mut Command, deadline: Instant, cancel: &Cancel) -> Result<Outcome> {
    supervise(command, deadline, cancel).map_err(|cause| {
        let error = Error::io("run", command.get_program().as_ref(), &cause);
        match cause.kind() {
            // The program itself has been found.
            io::ErrorKind::NotFound => {
                error.hint("install the interpreter that its first line names; latexmk needs Perl")
            }
            _ => error,
        }
    })
}

fn supervise(command: &mut Command, deadline: Instant, cancel: &Cancel) -> io::Result<Outcome> {
    let group = ProcessGroup::around(command);
    let mut child = command.spawn()?;
    let outcome = loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Outcome::Succeeded),
            Some(status) => return Ok(Outcome::Failed(status)),
            None if cancel.is_requested() => break Outcome::Interrupted,
            None if Instant::now() >= deadline => break Outcome::TimedOut,
            None => std::thread::sleep(POLL),
        }
    };
    group.stop(&mut child);
    child.wait()?;
    Ok(outcome)
}

/// A process group, led by a shell that kills it as soon as a pipe from tabiya closes. The system
/// closes that pipe however tabiya ends.
#[cfg(unix)]
struct ProcessGroup(Option<Child>);

#[cfg(unix)]
impl ProcessGroup {
    fn around(command: &mut Command) -> Self {
        use std::os::unix::process::CommandExt;
        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' INT; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok();
        command.process_group(
            leader
                .as_ref()
                .map_or(0, |leader| leader.id().cast_signed()),
        );
        Self(leader)
    }

    /// Errors are ignored: they mean that the processes have already gone.
    fn stop(&self, child: &mut Child) {
        use rustix::process::{Pid, Signal, kill_process_group};

        /// Time for an interrupted TeX to log the line it was at.
        const GRACE: Duration = Duration::from_millis(300);

        let group = Pid::from_child(self.0.as_ref().unwrap_or(child));
        let _ = kill_process_group(group, Signal::INT);
        std::thread::sleep(GRACE);
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}

#[cfg(not(unix))]
struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    fn around(_: &mut Command) -> Self {
        Self
    }

    /// `Child::kill` alone would leave the TeX that latexmk or a launcher has started.
    fn stop(&self, child: &mut Child) {
        let _ = Command::new("taskkill")
            .args(["/T", "/F", "/PID", &child.id().to_string()])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        let _ = child.kill();
    }
}
