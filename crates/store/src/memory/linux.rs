//! The limits on memory that Linux shows in `/proc`.

use std::path::Path;

use super::cgroup;
use super::kernel_file::{number_after, read_text};

const KIB: u64 = 1024;

pub fn available(proc: &Path) -> Option<u64> {
    let machine = number_after("MemAvailable:", &read_text(&proc.join("meminfo")));
    let limits = [machine.map(|kib| kib * KIB), cgroup::available(proc), address_space_left(proc)];
    limits.into_iter().flatten().min()
}

/// What `ulimit -v` and `ulimit -d` leave.
pub fn address_space_left(proc: &Path) -> Option<u64> {
    let limits = read_text(&proc.join("self/limits"));
    let left = |limit: &str, usage: &str| {
        let limit = number_after(limit, &limits)?;
        let used_kib = number_after(usage, &read_text(&proc.join("self/status"))).unwrap_or(0);
        Some(limit.saturating_sub(used_kib * KIB))
    };
    let both = [left("Max address space", "VmSize:"), left("Max data size", "VmData:")];
    both.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// What is available if these are the only files. `ROOT` in them stands for their directory.
    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace("ROOT", root.path().to_str().unwrap())).unwrap();
        }
        available(root.path())
    }

    const MACHINE: (&str, &str) = ("meminfo", "MemTotal: 900 kB\nMemAvailable:   800 kB\n");

    #[test]
    fn zero_or_no_reading_is_unknown() {
        assert_eq!(available_with(&[MACHINE]), Some(800 * KIB));
        assert_eq!(available_with(&[("meminfo", "MemAvailable: 0 kB\n")]), None);
        assert_eq!(available_with(&[]), None);
    }

    #[test]
    fn an_ancestor_in_cgroup_v2_limits_and_its_file_cache_is_free() {
        let available = available_with(&[
            MACHINE,
            ("self/cgroup", "0::/slurm/job:1/step\n"),
            ("self/mountinfo", "30 1 0:26 / ROOT/c\\040g rw shared:4 - cgroup2 cgroup2 rw\n"),
            ("c g/slurm/memory.max", "90000\n"),
            ("c g/slurm/job:1/memory.max", "5000\n"),
            ("c g/slurm/job:1/memory.current", "4000\n"),
            ("c g/slurm/job:1/memory.stat", "file 3500\ninactive_file 2000\nactive_file 1000\n"),
            ("c g/slurm/job:1/step/memory.max", "max\n"),
        ]);
        assert_eq!(available, Some(4000));
    }

    #[test]
    fn a_container_in_cgroup_v1_mounts_only_its_own_part() {
        let mounts = "29 1 0:25 /docker/a ROOT/cpu rw - cgroup cgroup rw,cpu\n\
                      30 1 0:26 /docker/a ROOT/memory rw - cgroup cgroup rw,memory\n";
        let available = available_with(&[
            MACHINE,
            ("self/cgroup", "5:cpu:/docker/a\n4:memory:/docker/a/job\n0::/\n"),
            ("self/mountinfo", mounts),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "7000\n"),
            ("memory/job/memory.usage_in_bytes", "3000\n"),
            ("memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n"),
        ]);
        assert_eq!(available, Some(4500));
    }

    #[test]
    fn the_soft_limit_on_address_space_counts_what_is_mapped() {
        let limits = "Max data size  unlimited  unlimited  bytes\n\
                      Max address space  10240  20480  bytes\n";
        let files = [MACHINE, ("self/limits", limits), ("self/status", "VmSize:\t 4 kB\n")];
        assert_eq!(available_with(&files), Some(6 * KIB));
    }
}
