//! Runs every `console` block of the README and of `docs/`.
//!
//! A line that starts with `$ ` is a command: `fifteen` and its arguments, perhaps piped into
//! others with `|`, perhaps ending in `> FILE`. The lines after it are its standard output, then
//! its standard error. There, a line of `...` stands for any lines, and `[..]` for any text within
//! a line. The commands of one page share a scratch directory, and use one thread.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Run, Sandbox};

struct Example<'a> {
    line: usize,
    command: &'a str,
    output: Vec<&'a str>,
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let is_page = |path: &PathBuf| path.is_file() && path.extension() == Some("md".as_ref());
    docs.chain([root.join("README.md")]).filter(is_page).collect()
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut lines) = (Vec::new(), (1..).zip(page.lines()));
    while let Some((_, fence)) = lines.find(|(_, text)| text.trim() == "```console") {
        let (indent, mut block) = (fence.find('`').unwrap(), Vec::new());
        for (line, text) in lines.by_ref().take_while(|(_, text)| text.trim() != "```") {
            let text = text.get(indent..).unwrap_or_default();
            match (text.strip_prefix("$ "), block.last_mut()) {
                (Some(command), _) => block.push(Example { line, command, output: Vec::new() }),
                (None, Some(example)) => example.output.push(text),
                (None, None) => panic!("line {line}: a console block starts with a command"),
            }
        }
        examples.extend(block);
    }
    examples
}

fn run(sandbox: &Sandbox, command: &str) -> String {
    let words = shlex::split(command).unwrap_or_else(|| panic!("bad quoting: {command}"));
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let (stages, file) = match &words[..] {
        [stages @ .., ">", file] => (stages, Some(file)),
        stages => (stages, None),
    };
    let (mut stdout, mut stderr) = (String::new(), String::new());
    for stage in stages.split(|&word| word == "|") {
        let ["fifteen", args @ ..] = stage else { panic!("only fifteen can be run: {command}") };
        let run = Run::of(sandbox.command(args).env("FIFTEEN_THREADS", "1"), &stdout);
        assert!(matches!(run.code, Some(0..=2)), "{command} crashed: {run:#?}");
        (stdout, stderr) = (run.stdout, stderr + &run.stderr);
    }
    if let Some(file) = file {
        fs::write(sandbox.path().join(file), std::mem::take(&mut stdout)).unwrap();
    }
    stdout + &stderr
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(before).is_some_and(|rest| {
        (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|end| line_matches(after, end)))
    })
}

/// Empty lines at the end do not count.
fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern, line) && lines_match(patterns, lines)
        }
        _ => patterns.iter().chain(lines).all(|line| line.is_empty()),
    }
}

#[test]
fn every_console_block_shows_the_real_output() {
    let (mut count, mut faults) = (0, Vec::new());
    for path in pages() {
        let (page, sandbox) = (fs::read_to_string(&path).unwrap(), Sandbox::new());
        for Example { line, command, output } in examples(&page) {
            let real = run(&sandbox, command);
            if !lines_match(&output, &Vec::from_iter(real.lines())) {
                faults.push(format!("{}:{line}\n$ {command}\n{real}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 0, "no examples were found");
    assert!(faults.is_empty(), "these commands print something else:\n\n{}", faults.join("\n"));
}

#[test]
fn wildcards_match_only_what_they_stand_for() {
    assert!(lines_match(&["a ([..] ms)", "...", "d"], &["a (1.5 ms)", "b", "c", "d"]));
    assert!(!lines_match(&["a ([..] ms)"], &["a (1.5 s)"]));
    assert!(!lines_match(&["...", "b"], &["a", "b", "c"]));
    assert!(!lines_match(&["a", "b"], &["a"]));
    assert!(!lines_match(&[], &["a"]));
}

#[test]
fn pipes_quotes_and_files_work_as_in_a_shell() {
    let sandbox = Sandbox::new();
    let scramble = "fifteen scramble --goal '1 2|3 0' --length 5";
    assert_eq!(run(&sandbox, &format!("{scramble} | fifteen solve --format length > out")), "");
    assert_eq!(fs::read_to_string(sandbox.path().join("out")).unwrap(), "5\n");
}
