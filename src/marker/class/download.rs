//! Sorts a folder or a zip into one hand-in for each student.

use std::{
    collections::{BTreeMap, HashMap},
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::sites::{self, Upload};
use crate::marker::submission::{Archive, Place, entries};

/// What a teacher or a site leaves beside the students' work.
const NOTES: [&str; 14] = [
    "txt", "md", "pdf", "html", "htm", "csv", "tsv", "xls", "xlsx", "doc", "docx", "toml", "db",
    "ini",
];

/// Files and folders, each by its path.
type Parts = Vec<(PathBuf, Place)>;

pub struct HandIn {
    pub student: OsString,
    /// The site's id for the student.
    pub id: Option<String>,
    pub parts: Parts,
}

/// A download, by the names at its top. The paths of the parts are those below that name.
pub struct Download(pub BTreeMap<OsString, Parts>);

impl Download {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_file() {
            return Ok(Self::zipped(&Archive::open(path)?));
        }
        let in_folder = |folder: &Path| -> Result<Self> {
            let name = |entry: &Path| entry.file_name().unwrap_or_default().into();
            Ok(Self::of(
                entries(folder)?.into_iter().map(|it| (name(&it), Place::Disk(it))).collect(),
            ))
        };
        let download = in_folder(path)?;
        // Unpacking may have put a site's files a folder down.
        let only = download.0.keys().next().filter(|_| download.0.len() == 1);
        let inner = only.and_then(|only| in_folder(&path.join(only)).ok());
        Ok(inner
            .filter(|it| download.uploads().is_none() && it.uploads().is_some())
            .unwrap_or(download))
    }

    fn of(parts: Parts) -> Self {
        let mut tops = BTreeMap::<OsString, Parts>::new();
        for (path, place) in parts {
            let mut steps = path.iter();
            let top = steps.next().unwrap_or_default().to_owned();
            tops.entry(top).or_default().push((steps.as_path().into(), place));
        }
        Self(tops)
    }

    /// A zip is often of one folder, which is the class's.
    pub fn zipped(archive: &Archive) -> Self {
        let whole = Self::of(archive.files());
        if whole.0.len() == 1 && !whole.0.values().any(is_file) && whole.uploads().is_none() {
            return Self::of(whole.0.into_values().flatten().collect());
        }
        whole
    }

    fn uploads(&self) -> Option<Vec<Option<Upload>>> {
        let names: Vec<_> =
            self.0.iter().map(|(name, parts)| (name.to_string_lossy(), parts)).collect();
        let all: Vec<&str> = names.iter().map(|(name, _)| &**name).collect();
        sites::read(&all)
    }

    /// The students' work, and the names of the notes that were passed over.
    pub fn sort(self) -> (Vec<HandIn>, Vec<OsString>) {
        let mut uploads = self.uploads().unwrap_or_default().into_iter();
        let (mut by_id, mut others, mut notes) =
            (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
        for (name, parts) in self.0 {
            let extension = Path::new(&name).extension().unwrap_or_default();
            let is_note =
                is_file(&parts) && NOTES.iter().any(|it| extension.eq_ignore_ascii_case(it));
            match uploads.next().flatten() {
                Some(upload) => by_id.entry(upload.id.clone()).or_default().push((upload, parts)),
                None if is_note => notes.push(name),
                None => others.push((name, parts)),
            }
        }
        let mut all: Vec<HandIn> = by_id.into_values().map(latest_attempt).collect();
        all.sort_by(|a, b| a.student.cmp(&b.student));
        all.extend(by_own_names(others));
        (all, notes)
    }
}

fn is_file(parts: &Parts) -> bool {
    matches!(&parts[..], [(below, place)] if below.as_os_str().is_empty() && !place.is_folder())
}

fn under(name: &OsStr, parts: Parts) -> impl Iterator<Item = (PathBuf, Place)> {
    parts
        .into_iter()
        .map(move |(below, place)| (Path::new(name).iter().chain(&below).collect(), place))
}

fn latest_attempt(mut uploads: Vec<(Upload, Parts)>) -> HandIn {
    // A later file replaces an earlier one of its name.
    uploads.sort_by(|(a, _), (b, _)| (&a.attempt, a.serial).cmp(&(&b.attempt, b.serial)));
    let last = &uploads[uploads.len() - 1].0;
    let (mut student, mut id, attempt) =
        (last.student.clone(), last.id.clone(), last.attempt.clone());
    let mut files = HashMap::new();
    for (upload, parts) in uploads.into_iter().filter(|(upload, _)| upload.attempt == attempt) {
        match (upload.file, &parts[..]) {
            (Some(file), _) => drop(files.insert(file, parts)),
            (None, [(_, receipt)]) if !attempt.is_empty() => {
                let text = receipt.read(1 << 16).unwrap_or_default();
                let text = String::from_utf8_lossy(&text);
                // The id must be the one in the files' names, give or take a part of the title.
                let is_ours = |[_, named]: &[&str; 2]| named.ends_with(&id) || id.ends_with(named);
                if let Some(named) = sites::named_in(&text).filter(is_ours) {
                    [student, id] = named.map(String::from);
                }
            }
            (None, _) => {}
        }
    }
    let mut all = Parts::new();
    files.into_iter().for_each(|(file, parts)| all.extend(under(file.as_ref(), parts)));
    HandIn { student: student.into(), id: Some(id), parts: all }
}

/// Each file or folder is one student's, and gives the name.
fn by_own_names(all: Vec<(OsString, Parts)>) -> Vec<HandIn> {
    let short = |name: &OsString, parts: &Parts| {
        Path::new(name).file_stem().filter(|_| is_file(parts)).unwrap_or(name).to_owned()
    };
    // Where `a.c` stands beside `a.cpp` or a folder `a`, the extension stays in the name.
    let mut uses = HashMap::<OsString, usize>::new();
    for (whole, parts) in &all {
        let short = short(whole, parts);
        *uses.entry(whole.to_ascii_lowercase()).or_default() += usize::from(short != *whole);
        *uses.entry(short.to_ascii_lowercase()).or_default() += 1;
    }
    let hand_in = |(whole, parts): (OsString, Parts)| {
        let short = short(&whole, &parts);
        let parts = if is_file(&parts) { under(&whole, parts).collect() } else { parts };
        let student = if uses[&short.to_ascii_lowercase()] == 1 { short } else { whole };
        HandIn { student, id: None, parts }
    };
    all.into_iter().map(hand_in).collect()
}
