//! The names that Canvas, Moodle and Blackboard give to the files of a download.

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

/// What a site's name for a file or a folder says.
#[derive(Debug, PartialEq)]
pub struct Upload {
    pub student: String,
    pub id: String,
    /// Later attempts sort after earlier ones.
    pub attempt: String,
    /// Likewise among the files of one attempt that have the same name.
    pub serial: u64,
    /// The student's own name for it: empty for a folder, and `None` for a receipt or a note.
    pub file: Option<String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// What each of a download's names says, if they are in the manner of one site.
pub fn read(names: &[&str]) -> Option<Vec<Option<Upload>>> {
    let is_usual = |uploads: &Vec<Option<Upload>>| {
        let known = uploads.iter().flatten().count();
        known > 0 && 2 * known >= names.len()
    };
    [moodle, blackboard, canvas].into_iter().map(|site| site(names)).find(is_usual)
}

/// `Ada Byron_17_assignsubmission_file`, as a folder or before a file's name. The default group has
/// no number.
fn moodle(names: &[&str]) -> Vec<Option<Upload>> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+?)(_\d+|)_assignsubmission_([a-z]+)_?(.*)$"));
    let read = |name: &&str| {
        let [student, id, kind, file] = NAME.captures(name)?.extract().1.map(String::from);
        let id = id.strip_prefix('_').unwrap_or(&student).to_owned();
        let file = (kind == "file").then_some(file);
        Some(Upload { student, id, attempt: String::new(), serial: 0, file })
    };
    names.iter().map(read).collect()
}

/// `Prog 2_abyron_attempt_2024-03-01-09-30-00_main.c`, and a receipt that ends in `.txt`.
fn blackboard(names: &[&str]) -> Vec<Option<Upload>> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(_.+|\.txt|)$"));
    let parts: Vec<_> =
        names.iter().map(|name| Some(NAME.captures(name)?.extract::<3>().1)).collect();
    // Both the title and a user's name may hold `_`, but all the files share the title.
    let starts = || parts.iter().flatten().map(|[start, ..]| *start);
    let first = starts().next().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let title = titles.find(|title| starts().all(|start| start.starts_with(title)));
    let read = |[start, attempt, rest]: [&str; 3]| {
        let id = start[title.map_or(0, str::len)..].to_owned();
        let file = (rest != ".txt").then(|| rest.strip_prefix('_').unwrap_or(rest).to_owned());
        Upload { student: id.clone(), id, attempt: attempt.into(), serial: 0, file }
    };
    parts.iter().map(|parts| parts.map(read)).collect()
}

/// The student's name and id in a receipt of Blackboard's: `Name: Ada Byron (abyron)`.
pub fn named_in(receipt: &str) -> Option<[&str; 2]> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\W*\w+: *(.+) \((\S+)\)\s*$"));
    Some(LINE.captures(receipt.lines().next()?)?.extract().1)
}

/// `byronada_LATE_17_4021_main-1.c`: the student's id, the file's, and `-1` for a second upload.
fn canvas(names: &[&str]) -> Vec<Option<Upload>> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(?:(\w+?)_)??(?:(?i:late)_)?(\d+|anon_\w{5})_(?:(\d+)_(.+)|(?:text|link)\.html)$",
        )
    });
    static COPY: LazyLock<Regex> = LazyLock::new(|| pattern(r"-\d{1,2}(\.\w+)$"));
    let read = |name: &&str| {
        let found = NAME.captures(name)?;
        let part = |at| found.get(at).map(|part| part.as_str());
        let student = part(1).or(part(2).filter(|id| id.starts_with("anon")))?.to_owned();
        let serial = part(3).map_or(Some(0), |serial| serial.parse().ok())?;
        let file = part(4).map(|file| COPY.replace(file, "$1").into_owned());
        Some(Upload { student, id: found[2].into(), attempt: String::new(), serial, file })
    };
    let uploads: Vec<Option<Upload>> = names.iter().map(read).collect();
    // A teacher's own `hw_2_1_ada.c` and `hw_2_1_bob.c` must not be taken for one student's.
    let (mut files, mut students) = (HashMap::new(), HashMap::new());
    let is_canvas = uploads.iter().flatten().all(|it| {
        *students.entry(&it.id).or_insert(&it.student) == &it.student
            && (it.serial == 0 || files.insert((&it.id, it.serial), ()).is_none())
    });
    if is_canvas { uploads } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(names: &[&str]) -> Vec<String> {
        let show =
            |it: Upload| format!("{}|{}|{}", it.student, it.id, it.file.unwrap_or("-".into()));
        read(names).into_iter().flatten().flatten().map(show).collect()
    }

    #[test]
    fn each_sites_names_give_the_student_the_id_and_the_file() {
        assert_eq!(
            parts(&[
                "byronada_LATE_17_40_a_2_1_b-1.c",
                "roe_jo_18_text.html",
                "anon_aB3xQ_41_m.py"
            ]),
            ["byronada|17|a_2_1_b.c", "roe_jo|18|-", "anon_aB3xQ|anon_aB3xQ|m.py"]
        );
        assert_eq!(
            parts(&[
                "A B_7_assignsubmission_file_",
                "C_8_assignsubmission_file_m.c",
                "D_9_assignsubmission_onlinetext",
                "Default group_assignsubmission_file"
            ]),
            ["A B|7|", "C|8|m.c", "D|9|-", "Default group|Default group|"]
        );
        assert_eq!(
            parts(&[
                "HW_2_a_b_attempt_2024-03-01-09-30-00_m.c",
                "HW_2_c_attempt_2024-03-01-09-30-00.txt"
            ]),
            ["a_b|a_b|m.c", "c|c|-"]
        );
    }

    #[test]
    fn a_teachers_own_names_are_no_sites() {
        for names in [["hw_2_1_ada.c", "hw_2_1_bob.c"], ["ada_2024_1_hw.c", "bob_2024_2_hw.c"]] {
            assert_eq!(read(&names), None);
        }
    }
}
