//! Output files that appear whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::interrupt::{self, Claim};

/// A file written under a temporary name beside its destination.
///
/// [`commit`](Self::commit) moves it into place. Dropping it instead leaves the destination as it
/// was.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    destination: PathBuf,
    claim: Claim,
}

impl AtomicFile {
    /// Starts the file. A folder that is missing or read-only fails now, before any work is done.
    pub fn create(path: &Path) -> Result<Self> {
        // A rename would replace a symbolic link and not the file that it names.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let (draft, claim) = draft_beside(&destination).with_context(|| cannot_write(path))?;
        Ok(Self { draft: BufWriter::with_capacity(1 << 16, draft), destination, claim })
    }

    /// The file itself, unbuffered, to go on writing once it is in place.
    pub(super) fn handle(&self) -> io::Result<fs::File> {
        self.draft.get_ref().as_file().try_clone()
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<()> {
        let Self { draft, destination, claim: _claim } = self;
        let finish = || -> io::Result<()> {
            let draft = draft.into_inner()?;
            draft.as_file().sync_all()?;
            draft.persist(&destination)?;
            Ok(())
        };
        finish().with_context(|| cannot_write(&destination))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    file.commit()
}

/// How every failure to write `path` begins.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn draft_beside(destination: &Path) -> Result<(NamedTempFile, Claim)> {
    let existing = fs::metadata(destination).ok();
    ensure!(existing.as_ref().is_none_or(fs::Metadata::is_file), "it is not a regular file");
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());

    // Opening it ourselves gives the usual permissions, where a temporary file's are private.
    let open = |path: &Path| fs::File::create_new(path);
    let (draft, claim) = interrupt::claim(|| {
        tempfile::Builder::new().prefix(".rig-demo-").suffix(".part").make_in(folder, open)
    })?;
    if let Some(existing) = existing {
        ensure!(!existing.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, claim))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_file_leaves_the_old_one_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write(&path, b"old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"half of the n").unwrap();
        file.flush().unwrap();
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_or_a_folder_in_the_way_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let message = |path: &Path| format!("{:#}", write(path, b"").unwrap_err());
        assert!(message(&folder.path().join("absent/file")).contains("there is no folder"));
        assert!(message(folder.path()).contains("not a regular file"));
    }

    #[cfg(unix)]
    #[test]
    fn saving_keeps_a_link_and_the_permissions_of_its_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
