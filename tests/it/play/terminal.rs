//! Runs a program on a real pseudo-terminal, and reads its screen.

use std::{
    io::{Read, Write},
    num::NonZeroU16,
    process::Command,
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    chunks: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// All that was written to the terminal, echo included.
    pub bytes: Vec<u8>,
}

impl Terminal {
    /// Starts the command on a terminal of 80 by 24.
    pub fn start(command: &Command) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env("TERM", "xterm-256color");
        builder.env_remove("NO_COLOR");
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap());
        }
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, chunks) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        let (keys, parser) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(side(24), side(80), 0));
        Self { master: pair.master, keys, child, chunks, parser, bytes: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Whether the screen shows `text`, where any run of white space counts as one space.
    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.shows(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_there(self) {
            assert!(self.read(deadline), "ended without {what:?}:\n{}", self.screen().contents());
        }
        self
    }

    /// Waits for the program to end, and gives its exit status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        self.child.wait().unwrap().exit_code()
    }

    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let pid = rustix::process::Pid::from_raw(self.child.process_id().unwrap() as i32);
        rustix::process::kill_process(pid.unwrap(), signal).unwrap();
        self
    }

    /// Signals the first process of the job that has the terminal.
    pub fn signal_foreground(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let pid = rustix::process::Pid::from_raw(self.master.process_group_leader().unwrap());
        rustix::process::kill_process(pid.unwrap(), signal).unwrap();
        self
    }

    /// Whether the terminal echoes typed lines on its main screen, with a cursor, as a shell needs.
    pub fn is_restored(&self) -> bool {
        self.modes().contains("ICANON")
            && !self.screen().alternate_screen()
            && !self.screen().hide_cursor()
    }

    /// Waits until what is typed would not be echoed.
    pub fn wait_for_silence(&mut self) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.modes().split(|it: char| !it.is_alphabetic()).any(|mode| mode == "ECHO") {
            assert!(Instant::now() < deadline, "the terminal still echoes");
            std::thread::yield_now();
        }
        self
    }

    fn modes(&self) -> String {
        format!("{:?}", self.master.get_termios().unwrap().local_flags)
    }

    /// False once the program has closed the terminal.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        match self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => {
                self.parser.process(&chunk);
                self.bytes.extend(chunk);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("stuck at:\n{}", self.screen().contents()),
        }
    }
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(rustix::process::Signal::KILL).child.wait().ok();
        }
    }
}
