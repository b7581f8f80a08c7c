//! Joins Rust modules into one flat file.
//!
//! It works on lines, so the modules must be formatted by rustfmt. They must not share an item's
//! name, or have a string that spans lines or holds an unmatched bracket.

use std::collections::BTreeSet;

use super::layout::{Omit, indentation, is_comment, without_visibility, write};

/// Marks a speed-up that a submission can do without.
const ARM_ONLY: &str = r#"#[cfg(target_arch = "aarch64")]"#;

/// The most readable form of the modules that fits in `room` bytes, or else the shortest.
/// Functions and constants that nothing uses, `main` aside, are left out.
pub fn join(modules: &[&str], room: usize) -> String {
    let mut imports = BTreeSet::new();
    let mut lines: Vec<_> = modules.iter().flat_map(|text| flatten(text, &mut imports)).collect();
    while remove_unused(&mut lines) {}
    let imports = format!("use std::{{{}}};\n", Vec::from_iter(imports).join(", "));
    let write = |omit| imports.clone() + &write(&lines, omit);
    let mut forms = [Omit::Nothing, Omit::Comments, Omit::Spaces].into_iter().map(write);
    forms.find(|text| text.len() <= room).unwrap_or_else(|| write(Omit::Indentation))
}

/// A module's lines without its tests and its `use` lines. What it takes from std joins `imports`.
fn flatten<'a>(module: &'a str, imports: &mut BTreeSet<&'a str>) -> Vec<&'a str> {
    let mut lines: Vec<_> = module.lines().take_while(|&line| line != "#[cfg(test)]").collect();
    let is_unwanted = |line: &&str| line.starts_with("use ") || line.trim() == ARM_ONLY;
    while let Some(start) = lines.iter().position(is_unwanted) {
        if let Some(paths) = lines[start].strip_prefix("use std::") {
            imports.extend(paths.trim_matches(['{', '}', ';']).split(", "));
        }
        lines.drain(start..=item_end(&lines, start));
    }
    let for_libraries = ["#![", "#[allow(missing_docs", "#[doc", "#[inline]"];
    lines.retain(|line| !for_libraries.iter().any(|start| line.trim_start().starts_with(start)));
    lines
}

/// Removes the functions and constants that nothing names, and says whether there were any.
fn remove_unused(lines: &mut Vec<&str>) -> bool {
    let code: String =
        lines.iter().filter(|line| !is_comment(line)).flat_map(|l| [l, "\n"]).collect();
    let before = lines.len();
    for at in (0..lines.len()).rev() {
        let Some(name) = lines.get(at).and_then(|line| defined_name(line)) else { continue };
        let unused = match indentation(lines[at]) {
            0 => name != "main" && words(&code).filter(|&word| word == name).count() == 1,
            // The methods of a trait's `impl` are never `pub`, and must stay.
            _ if !lines[at].trim_start().starts_with("pub") => false,
            _ => !code.contains(&format!(".{name}(")) && !code.contains(&format!("::{name}")),
        };
        if unused {
            let is_preamble = |line: &&&str| line.trim_start().starts_with(['#', '/']);
            let preamble = lines[..at].iter().rev().take_while(is_preamble).count();
            lines.drain(at - preamble..=item_end(lines, at));
        }
    }
    lines.len() < before
}

fn defined_name(line: &str) -> Option<&str> {
    let line = without_visibility(line.trim_start());
    let rest = ["const fn ", "fn ", "const "].iter().find_map(|word| line.strip_prefix(word))?;
    words(rest).next()
}

fn item_end(lines: &[&str], start: usize) -> usize {
    let mut depth = 0;
    let ends = |line: &&str| {
        if is_comment(line) {
            return false;
        }
        depth += line.matches(['(', '[', '{']).count();
        depth -= line.matches([')', ']', '}']).count();
        depth == 0 && line.ends_with([';', '}'])
    };
    start + lines[start..].iter().position(ends).expect("every item ends")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODULES: &[&str] = &[
        "\
//! First.
//! More.

use std::{fmt, sync::Arc};

use crate::{
    Second,
};

/// Starts.
pub fn main() {
    let pair = Pair {
        left: 1 - -1,
        right: \"a , b\",
    };
    if pair.used() {
        run(&pair);
    }
}

const UNUSED: [u8; 1] =
    [0];
",
        "\
//! Second.
use std::sync::Arc;

impl Pair {
    /// Only `unused` calls it.
    #[inline(always)]
    pub fn helper(&self) {}
    pub fn unused(&self) {
        self.helper()
    }
    pub fn used(&self) {}
}

#[cfg(test)]
mod tests {}
",
    ];

    #[test]
    fn leaves_out_imports_tests_and_unused_items() {
        let text = join(MODULES, usize::MAX);
        assert!(
            text.starts_with("use std::{fmt, sync::Arc};\n\n// First.\n// More.\n\n/// Starts.")
        );
        assert!(text.ends_with("// Second.\n\nimpl Pair {\n\tfn used(&self) {}\n}\n\n"), "{text}");
        assert!(!text.contains("UNUSED") && !text.contains("crate"));
    }

    #[test]
    fn gives_up_layout_only_as_needed() {
        let shorter = |text: &str| join(MODULES, text.len() - 1);
        let uncommented = shorter(&join(MODULES, usize::MAX));
        assert!(uncommented.contains("// First.\n\nfn main() {\n\tlet pair = Pair {\n"));
        let tight = shorter(&uncommented);
        let body = "\tlet pair=Pair{left:1- -1,right:\"a , b\"};\n\tif pair.used(){run(&pair);}\n";
        assert!(tight.contains(body), "{tight}");
        assert_eq!(shorter(&tight), tight.replace('\t', ""));
    }
}
