//! The block of constants that adapts a program to a problem.

use fifteen_puzzle::{Goal, Size};

use super::stages::Stage;
use crate::judge::{Judge, Language};

enum Value {
    Number(usize),
    Flag(bool),
    Text(&'static str),
    Letters(&'static str),
    Tiles(Vec<u8>),
}

/// The block's lines, without its end marker. Only the program with pattern databases has `stages`.
pub(super) fn write(judge: &Judge, stages: Option<&[Stage]>, language: Language) -> String {
    let title = format!("---- Settings for {} ----", judge.id);
    let linked =
        if stages.is_some() { "WIDTH, HEIGHT, GOAL and STAGES" } else { "WIDTH, HEIGHT and GOAL" };
    let warning = format!("Change {linked} with `fifteen judge emit custom`.");
    let mut lines = vec![comment(&title, language), comment(&warning, language)];
    for (name, value, meaning) in constants(judge) {
        // Stages are made for one goal.
        if name == "READS_GOAL" && stages.is_some() {
            continue;
        }
        let mut line = match language {
            Language::Rust => rust_constant(name, &value),
            Language::C => c_constant(name, &value),
        };
        if !meaning.is_empty() {
            line += &format!(" {}", comment(meaning, language));
        }
        lines.push(line);
    }
    lines.extend(stages.map(|stages| stage_list(stages, language)));
    lines.join("\n")
}

/// Each constant's name and value, and its meaning where the name does not give that.
fn constants(judge: &Judge) -> Vec<(&'static str, Value, &'static str)> {
    let format = &judge.format;
    let size = format.size;
    let goal = format.goal.clone().or(Goal::Last.board(size)).expect("a named goal has every size");
    let max_moves = format.cap.map_or(enough_moves(size), |cap| cap.moves as usize);
    vec![
        ("WIDTH", Value::Number(size.width()), ""),
        ("HEIGHT", Value::Number(size.height()), ""),
        ("GOAL", Value::Tiles(goal.tiles().to_vec()), ""),
        ("READS_GOAL", Value::Flag(format.goal.is_none()), "each start is followed by its goal"),
        ("COUNTED", Value::Flag(format.counted), "the number of cases comes first"),
        ("NUMBERED", Value::Flag(format.numbered), "answers start with `Case k: `"),
        ("SPACED", Value::Flag(format.spaced), "an empty line separates answers"),
        ("PRINTS_LENGTH", Value::Flag(format.prints_length), ""),
        ("PRINTS_MOVES", Value::Flag(format.letters.is_some()), ""),
        (
            "LETTERS",
            Value::Letters(format.letters.unwrap_or("DLRU")),
            "the blank goes down, left, right, up",
        ),
        ("UNSOLVABLE_TEXT", Value::Text(format.unsolvable.unwrap_or("unsolvable")), ""),
        ("MAX_MOVES", Value::Number(max_moves), "a board that needs more gets TOO_LONG_TEXT"),
        ("TOO_LONG_TEXT", Value::Text(format.cap.map_or("too long", |cap| cap.answer)), ""),
    ]
}

/// More moves than any board needs. Up to 16 cells the most is 140, on 8x2. Beyond that, it is
/// Parberry's bound for putting the tiles in place one by one.
fn enough_moves(size: Size) -> usize {
    if size.cells() <= 16 { 150 } else { 5 * size.width().max(size.height()).pow(3) }
}

fn comment(text: &str, language: Language) -> String {
    match language {
        Language::Rust => format!("// {text}"),
        Language::C => format!("/* {text} */"),
    }
}

fn rust_constant(name: &str, value: &Value) -> String {
    let (kind, literal) = match value {
        Value::Number(number) => ("usize", number.to_string()),
        Value::Flag(flag) => ("bool", flag.to_string()),
        Value::Text(text) => ("&str", format!("{text:?}")),
        Value::Letters(letters) => ("[char; 4]", format!("{:?}", Vec::from_iter(letters.chars()))),
        Value::Tiles(tiles) => ("[usize; CELLS]", format!("{tiles:?}")),
    };
    format!("const {name}: {kind} = {literal};")
}

fn c_constant(name: &str, value: &Value) -> String {
    let literal = match value {
        Value::Number(number) => number.to_string(),
        Value::Flag(flag) => u8::from(*flag).to_string(),
        Value::Text(text) | Value::Letters(text) => format!("{text:?}"),
        Value::Tiles(tiles) => {
            let tiles: Vec<_> = tiles.iter().map(u8::to_string).collect();
            return format!("static const int {name}[] = {{{}}};", tiles.join(", "));
        }
    };
    format!("#define {name} {literal}")
}

fn stage_list(stages: &[Stage], language: Language) -> String {
    let entry = |Stage { partitions: [first, second], nodes, prune }: &Stage| match language {
        Language::Rust => {
            format!(
                "\tStage {{ partitions: [{first:?}, {second:?}], nodes: {nodes}, prune: {prune} }},\n"
            )
        }
        Language::C => format!("\t{{{{{first:?}, {second:?}}}, {nodes}, {prune}}},\n"),
    };
    let entries: String = stages.iter().map(entry).collect();
    match language {
        Language::Rust => format!("const STAGES: &[Stage] = &[\n{entries}];"),
        Language::C => format!("static const Stage STAGES[] = {{\n{entries}}};"),
    }
}
