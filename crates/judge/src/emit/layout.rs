//! Writes rustfmt's lines in less space.

/// How much is left out. Each level includes those before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Omit {
    Nothing,
    /// Every comment but the first line of each module.
    Comments,
    /// Optional spaces, and the line breaks in a statement or a short block. rustfmt restores them.
    Spaces,
    Indentation,
}

/// The longest line that a block is folded into.
const LINE_LIMIT: usize = 120;

struct Line {
    depth: usize,
    code: String,
}

/// The lines as text, indented with tabs. One file needs no `pub`.
pub fn write(source: &[&str], omit: Omit) -> String {
    let (mut lines, mut previous) = (Vec::<Line>::new(), "");
    for &line in source {
        let (depth, code) = (indentation(line) / 4, without_visibility(line.trim_start()));
        let is_heading = code.starts_with("//!") && !previous.starts_with("//!");
        if omit >= Omit::Comments && is_comment(code) && !is_heading {
            continue;
        }
        let has_gap =
            lines.last().is_some_and(|last| last.code.is_empty() || last.code.ends_with('{'));
        if (code.is_empty() || is_heading) && !has_gap {
            lines.push(Line { depth: 0, code: String::new() });
        }
        if is_comment(code) {
            lines.push(Line { depth, code: code.replacen("//!", "//", 1) });
        } else if omit >= Omit::Spaces && !code.is_empty() {
            let code = without_idle_derives(code);
            add_tightly(&mut lines, depth, &code, continues(previous, &code));
        } else if !code.is_empty() {
            lines.push(Line { depth, code: code.to_owned() });
        }
        previous = code;
    }
    let tab = if omit < Omit::Indentation { "\t" } else { "" };
    lines.iter().map(|line| tab.repeat(line.depth) + &line.code + "\n").collect()
}

/// A submission prints no debug output and hashes nothing.
fn without_idle_derives(code: &str) -> String {
    match code.starts_with("#[derive") {
        true => code.replace(", Debug", "").replace(", Hash", ""),
        false => code.to_owned(),
    }
}

/// Whether `code` goes on with the statement or the list of the line before.
fn continues(previous: &str, code: &str) -> bool {
    let is_element = |line: &str| line.ends_with(',') && !line.contains(" => ");
    let goes_on = is_element(previous) || previous.ends_with(['(', '[', '=']);
    let is_rest = is_element(code) || code.starts_with(['.', ')', '{']);
    !is_comment(previous) && (goes_on || is_rest)
}

fn add_tightly(lines: &mut Vec<Line>, depth: usize, code: &str, continues: bool) {
    match &mut lines[..] {
        [.., last] if continues => append(&mut last.code, code),
        [.., opener, only]
            if code.starts_with('}')
                && opener.code.ends_with('{')
                && opener.depth == depth
                && only.depth > depth
                && opener.code.len() + only.code.len() < LINE_LIMIT =>
        {
            opener.code += &only.code;
            append(&mut opener.code, code);
            lines.pop();
        }
        _ => {
            lines.push(Line { depth, code: String::new() });
            add_tightly(lines, depth, code, true);
        }
    }
}

/// Appends code without the spaces that separate nothing.
fn append(line: &mut String, code: &str) {
    if line.ends_with(',') && code.starts_with([')', ']', '}']) {
        line.pop();
    }
    // Where quotes cannot simply be paired, the line stays as it is.
    let is_plain = !["\\\"", "'\"'", "' '"].iter().any(|tricky| code.contains(tricky));
    let mut quoted = false;
    let separates = |c| {
        quoted ^= c == '"';
        c == ' ' && is_plain && !quoted
    };
    for piece in code.split(separates) {
        if line.chars().next_back().zip(piece.chars().next()).is_some_and(fuses) {
            line.push(' ');
        }
        line.push_str(piece);
    }
}

/// Whether two characters could read as one token.
fn fuses(pair: (char, char)) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || "_'\"#".contains(c);
    match pair {
        (first, '=') => "+-*/%&|^!<>=.".contains(first),
        ('-' | '=', '>') | ('<', '-') | ('/', '*') => true,
        (first, second) if first == second && "-/&|<>.:".contains(first) => true,
        (first, second) => is_word(first) && is_word(second),
    }
}

pub fn without_visibility(code: &str) -> &str {
    let prefixes = ["pub ", "pub(crate) ", "pub(super) "];
    prefixes.iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(code)
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

pub fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
