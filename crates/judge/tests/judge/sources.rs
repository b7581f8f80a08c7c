//! The emitted files as text.

use std::fs;
use std::path::Path;

use fifteen_judge::{Answer, Judge, Language, Style};
use fifteen_puzzle::{Goal, Size};

use crate::judge;

const LANGUAGES: [(Language, &str); 2] = [(Language::Rust, "rs"), (Language::C, "c")];

/// So the formatters and linters that check `programs/` check what `emit` writes.
#[test]
fn each_program_is_the_emitted_file_of_some_problem() {
    for (name, id, style) in [
        ("pattern_databases", "eolymp-3669", Style::Fast),
        ("perimeter", "hdu-3567", Style::Fast),
        ("plain", "uva-10181", Style::Plain),
    ] {
        for (language, extension) in LANGUAGES {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name);
            let stored = fs::read_to_string(path.with_extension(extension)).unwrap();
            let emitted = judge(id).emit(language, style).unwrap();
            assert!(stored.lines().eq(emitted.lines()), "{name}.{extension} should be\n{emitted}");
        }
    }
}

#[test]
fn files_keep_to_their_limits() {
    let sizes = (2..=16).flat_map(|width| (2..=16).map(move |height| Size::new(width, height)));
    let goals = sizes.map(|size| Goal::Spiral.board(size.unwrap()).unwrap());
    let custom = goals.map(|goal| Judge::custom(goal, Answer::Length));
    for judge in Judge::all().iter().cloned().chain(custom) {
        let (name, cells) = (format!("{} {}", judge.id, judge.size()), judge.size().cells());
        for (language, _) in LANGUAGES {
            let lines = judge.emit(language, Style::Plain).unwrap().lines().count();
            assert!(lines <= 170, "{name}, plain {language}: {lines} lines");

            let fast = judge.emit(language, Style::Fast);
            assert_eq!(fast.is_ok(), cells <= 16, "{name}");
            let Ok(fast) = fast else { continue };
            let (bytes, lines) = (fast.len(), fast.lines().count());
            assert!(bytes <= 24_000, "{name}, {language}: {bytes} bytes");
            assert!(cells > 9 || lines <= 170, "{name}, {language}: {lines} lines");
        }
    }
}
