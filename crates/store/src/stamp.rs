//! Remembers how a table file's last check went, so that start-up need not read it all again.
//!
//! A stamp is a line `FILE-STATE VERDICT BOOT SECONDS`. Machines that share a directory have a line
//! each. A missing or torn line only costs another check.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use fifteen_pdb::Damage;

use crate::file_state::{FileState, since_1970};

/// Damage below the file system leaves the file's state as it is, so a pass does not last.
const SECONDS_VALID: u64 = 24 * 60 * 60;

/// What a check found.
pub(crate) type Verdict = Result<(), Damage>;

/// The damage that is not listed shows in a file's header or length, whenever it is opened.
const VERDICT_WORDS: [(Verdict, &str); 3] = [
    (Ok(()), "passed"),
    (Err(Damage::Checksum), "wrong-checksum"),
    (Err(Damage::Distances), "wrong-distances"),
];

/// A word that differs for each machine, and each time that it starts.
static BOOT: LazyLock<String> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or("unknown".into());
    // In minutes, because some systems work it out from the time and the uptime.
    #[cfg(not(target_os = "linux"))]
    let boot = (sysinfo::System::boot_time() / 60).to_string();
    boot.trim().to_owned()
});

fn seconds_now() -> u64 {
    since_1970(SystemTime::now()).as_secs()
}

struct Stamp<'a> {
    line: &'a str,
    file_state: &'a str,
    verdict: Verdict,
    boot: &'a str,
    seconds: u64,
}

impl Stamp<'_> {
    fn parse(line: &str) -> Option<Stamp<'_>> {
        let mut words = line.split(' ');
        let (file_state, word) = (words.next()?, words.next()?);
        let (verdict, _) = VERDICT_WORDS.into_iter().find(|known| known.1 == word)?;
        let (boot, seconds) = (words.next()?, words.next()?.parse().ok()?);
        Some(Stamp { line, file_state, verdict, boot, seconds })
    }

    fn is_recent(&self) -> bool {
        seconds_now().abs_diff(self.seconds) < SECONDS_VALID
    }
}

/// The stamps of one table file, in one state.
pub(crate) struct Stamps {
    file_state: String,
    beside_table: PathBuf,
    /// For a user who may not write beside the table.
    in_user_cache: Option<PathBuf>,
}

impl Stamps {
    pub fn new(table: &Path, state: &FileState) -> Stamps {
        let stem = table.file_stem().unwrap_or_default().to_string_lossy();
        let in_cache = format!("fifteen/checks/{stem}-{}.checked", state.inode);
        Stamps {
            file_state: state.to_string(),
            beside_table: table.with_extension("checked"),
            in_user_cache: dirs::cache_dir().map(|cache| cache.join(in_cache)),
        }
    }

    /// A failure at any time, else a pass within a day and since the machine started.
    pub fn verdict(&self) -> Option<Verdict> {
        let mut verdict = None;
        for path in self.in_user_cache.iter().chain([&self.beside_table]) {
            let text = fs::read_to_string(path).unwrap_or_default();
            for stamp in self.parse(&text) {
                if stamp.verdict.is_err() {
                    return Some(stamp.verdict);
                }
                if stamp.boot == *BOOT && stamp.is_recent() {
                    verdict = Some(Ok(()));
                }
            }
        }
        verdict
    }

    /// Records a verdict, if there is anywhere to write it.
    pub fn record(&self, verdict: &Verdict) {
        let Some((_, word)) = VERDICT_WORDS.iter().find(|known| known.0 == *verdict) else {
            return;
        };
        // A failure lasts, and would otherwise gain a line at every run that meets it.
        if verdict.is_err() && self.verdict().is_some_and(|earlier| earlier.is_err()) {
            return;
        }
        let line = format!("{} {word} {} {}\n", self.file_state, *BOOT, seconds_now());
        if self.add_line(&self.beside_table, &line).is_err()
            && let Some(path) = &self.in_user_cache
        {
            let _only_a_cache = fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| self.add_line(path, &line));
        }
    }

    /// Tidies up after a table that is gone.
    pub fn remove(&self) {
        for path in self.in_user_cache.iter().chain([&self.beside_table]) {
            let _only_a_cache = fs::remove_file(path);
        }
    }

    fn parse<'a>(&self, text: &'a str) -> impl Iterator<Item = Stamp<'a>> {
        text.lines().filter_map(Stamp::parse).filter(|stamp| stamp.file_state == self.file_state)
    }

    /// Keeps failures, and the passes that still serve other machines.
    fn add_line(&self, path: &Path, line: &str) -> io::Result<()> {
        let earlier = fs::read_to_string(path).unwrap_or_default();
        let mut text = line.to_owned();
        for stamp in self.parse(&earlier) {
            if stamp.verdict.is_err() || (stamp.boot != *BOOT && stamp.is_recent()) {
                text.extend([stamp.line, "\n"]);
            }
        }
        fs::write(path, text)
    }
}
