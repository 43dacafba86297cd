//! A clone of testcase-ac, in which the problem `boj-14500` is the folder `testcase/boj/14500`.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::judge::problems::is_same_title;
use crate::{Error, Result};

pub struct Archive(pub PathBuf);

impl Archive {
    /// The id and the folder of each problem that has this id, number or title.
    pub(super) fn called(&self, name: &str) -> Result<Vec<(String, PathBuf)>> {
        let root = self.0.join("testcase");
        if !root.is_dir() {
            let cause = "this is no clone of testcase-ac, since it has no folder called testcase";
            return Err(Error::invalid(cause).within(self.0.display()));
        }
        let parts: Vec<_> = name.split(['-', '/']).map(str::to_lowercase).collect();
        let is_plain = |part: &String| !part.is_empty() && part.chars().all(char::is_alphanumeric);
        let mut found = Vec::new();
        if parts.iter().all(is_plain) {
            let judges = [root.clone()].into_iter().chain(folders(&root));
            found.extend(judges.map(|judge| judge.join(PathBuf::from_iter(&parts))));
            found.retain(|folder| folder.is_dir() && folders(folder).next().is_none());
        }
        // Looking for a title reads every folder.
        let may_be_title = found.is_empty() && !name.bytes().all(|byte| byte.is_ascii_digit());
        let mut unread = Vec::from_iter(may_be_title.then(|| root.clone()));
        while let Some(folder) = unread.pop() {
            match Metadata::of(&folder) {
                Ok(Some(it)) if it.title.as_ref().is_some_and(|it| is_same_title(it, name)) => {
                    found.push(folder);
                }
                Ok(Some(_)) | Err(_) => {}
                Ok(None) => unread.extend(folders(&folder)),
            }
        }
        found.sort();
        let id = |folder: &Path| {
            let parts = folder.strip_prefix(&root).unwrap_or(folder).iter();
            Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("-")
        };
        Ok(found.into_iter().map(|folder| (id(&folder), folder)).collect())
    }
}

/// The folder of `testlib.h`, if this path lies in a clone.
pub fn testlib_above(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    path.ancestors().map(|it| it.join("third_party").join("testlib")).find(|it| it.is_dir())
}

fn folders(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let is_folder = |entry: &std::fs::DirEntry| {
        let is_made_by_a_tool = entry.file_name().to_string_lossy().starts_with(['.', '_']);
        !is_made_by_a_tool && entry.file_type().is_ok_and(|it| it.is_dir())
    };
    entries.filter(is_folder).map(|entry| entry.path())
}
