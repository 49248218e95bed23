//! `hint`, `explain`, `review` and `puzzle`.

mod batch;
mod colours;
mod explain;
mod hint;
mod puzzle;
mod reading;
mod review;

use crate::support::{Ran, cowbell_in, run};

/// Runs `cowbell` with a file of clues on standard input.
fn with_file(args: &str, file: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    run(&mut cowbell_in(folder.path(), &format!("{args} --file -")), file.as_ref())
}
