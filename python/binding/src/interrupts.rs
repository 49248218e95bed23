//! Long calls, which let other threads run and stop at Ctrl-C.

use std::{
    sync::{Mutex, OnceLock},
    time::{Duration, Instant},
};

use pyo3::prelude::*;

/// Each look takes the interpreter's lock.
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Interrupts {
    last_look: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Interrupts {
    /// Runs some work without the interpreter's lock. What was raised meanwhile replaces its result.
    pub fn during<T: Send>(py: Python, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        let interrupts = Self { last_look: Instant::now().into(), raised: OnceLock::new() };
        let result = py.detach(|| work(&interrupts));
        interrupts.raised.into_inner().map_or(Ok(result), Err)
    }

    /// Whether the work should stop.
    pub fn came(&self) -> bool {
        self.came_or(|_| Ok(()))
    }

    /// The same, but now and then it also calls Python, which may raise.
    pub fn came_or(&self, call: impl FnOnce(Python) -> PyResult<()>) -> bool {
        if self.raised.get().is_none()
            && let Ok(mut last_look) = self.last_look.try_lock()
            && last_look.elapsed() >= INTERVAL
        {
            if let Err(error) = Python::attach(|py| py.check_signals().and_then(|()| call(py))) {
                let _ = self.raised.set(error);
            }
            *last_look = Instant::now();
        }
        self.raised.get().is_some()
    }
}
