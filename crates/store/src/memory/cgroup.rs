//! The limits of control groups, which containers, systemd and Slurm set.

use std::path::{Path, PathBuf};

use super::kernel_file::{number_after, read_text};

/// Where one version of cgroups keeps its figures.
struct Version {
    file_system: &'static str,
    /// The name in `/proc/self/cgroup` and among the mount's options. Version 2 has none.
    controller: &'static str,
    /// Files, each with the key of a limit in it.
    limits: [(&'static str, &'static str); 2],
    usage: &'static str,
    /// The keys in `memory.stat` of the file cache, which counts as used but is given up on demand.
    file_cache: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limits: [("memory.limit_in_bytes", ""), ("memory.stat", "hierarchical_memory_limit ")],
        usage: "memory.usage_in_bytes",
        file_cache: ["total_active_file ", "total_inactive_file "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limits: [("memory.max", ""), ("memory.high", "")],
        usage: "memory.current",
        file_cache: ["active_file ", "inactive_file "],
    },
];

/// The least that the process's own group, or any group above it, has left.
pub fn available(proc: &Path) -> Option<u64> {
    let memberships = read_text(&proc.join("self/cgroup"));
    let mounts = read_text(&proc.join("self/mountinfo"));
    let mut left = Vec::new();
    for version in &VERSIONS {
        let Some(group) = version.own_group(&memberships) else { continue };
        for mount in mounts.lines().filter_map(|line| version.parse_mount(line)) {
            let Ok(below_mount) = group.strip_prefix(&mount.top_group) else { continue };
            for ancestor in below_mount.ancestors() {
                left.extend(version.left_in(&mount.directory.join(ancestor)));
            }
        }
    }
    left.into_iter().min()
}

/// A directory that shows a group and those below it.
struct Mount {
    top_group: PathBuf,
    directory: PathBuf,
}

impl Version {
    /// Each line reads `NUMBER:CONTROLLERS:GROUP`.
    fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
        memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            self.is_among(controllers).then_some(Path::new(group))
        })
    }

    /// A line reads `ID PARENT DEVICE ROOT DIRECTORY ... - FILE-SYSTEM SOURCE OPTIONS`.
    fn parse_mount(&self, line: &str) -> Option<Mount> {
        let (place, kind) = line.split_once(" - ")?;
        let (file_system, options) = (kind.split(' ').next()?, kind.rsplit(' ').next()?);
        let has_memory = self.controller.is_empty() || self.is_among(options);
        if file_system != self.file_system || !has_memory {
            return None;
        }
        let unescape = |path: &str| path.replace("\\040", " ").replace("\\134", "\\").into();
        let mut paths = place.split(' ').skip(3).map(unescape);
        Some(Mount { top_group: paths.next()?, directory: paths.next()? })
    }

    fn is_among(&self, controllers: &str) -> bool {
        controllers.split(',').any(|name| name == self.controller)
    }

    fn left_in(&self, group: &Path) -> Option<u64> {
        let read = |file: &str, key: &str| number_after(key, &read_text(&group.join(file)));
        let limit = self.limits.iter().filter_map(|(file, key)| read(file, key)).min()?;
        let cached: u64 = self.file_cache.iter().filter_map(|key| read("memory.stat", key)).sum();
        let used = read(self.usage, "").unwrap_or(0).saturating_sub(cached);
        Some(limit.saturating_sub(used))
    }
}
