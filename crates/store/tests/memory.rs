//! What builds in memory take. The one test that builds has the process to itself.

use fifteen_pdb::TableSet;
use fifteen_puzzle::Size;
use fifteen_store::{build_in_memory, memory_to_build};

#[test]
fn the_698_mb_table_is_priced_with_both_its_buffers() {
    let patterns = TableSet::preset(Size::FIFTEEN, "7-8-plus").unwrap().patterns(Size::FIFTEEN, 0);
    let megabytes = memory_to_build(&patterns) / 1_000_000;
    assert!((2 * 698..1500).contains(&megabytes), "{megabytes}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_peaks_about_as_estimated() {
    let status_bytes = |key: &str| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        1024.0 * line.trim_end_matches("kB").trim().parse::<f64>().unwrap()
    };
    let size = Size::new(5, 5).unwrap();
    let patterns = TableSet::preset(size, "6-6-6-6").unwrap().patterns(size, 0);
    let pool = fifteen_store::thread_pool(2).unwrap();
    let before = status_bytes("VmRSS:");
    let build = |pattern| pool.install(|| build_in_memory(pattern, &|_, _| true)).unwrap();
    let _tables: Vec<_> = patterns.iter().map(build).collect();

    // What the allocator keeps for each thread varies from run to run, hence the wide margin.
    let (peak, estimate) = (status_bytes("VmHWM:") - before, memory_to_build(&patterns) as f64);
    assert!((0.5..2.0).contains(&(peak / estimate)), "{peak} against {estimate}");
}
