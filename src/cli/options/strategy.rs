//! A strategy file named on the command line.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, ensure};

use super::input;
use crate::solver::{Strategy, StrategyError};

pub fn read_strategy(
    path: &Path,
    read: impl FnOnce(Box<dyn Read>) -> Result<Strategy, StrategyError>,
) -> Result<Strategy> {
    let (reader, name) = input::open(path)?;
    // A pipe has to be read up to the limit, but a file can be refused at once.
    let length = path.metadata().map_or(0, |found| found.len());
    ensure!(length <= Strategy::MAX_FILE_BYTES, "{name} is larger than 2 GiB");
    read(reader).context(name)
}
