//! What the name of a column, a key or a label says about the value under it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A board that a goal is likely to follow.
    Start,
    Board,
    Goal,
    /// A goal only if the value is a board: `target` may as well be a length.
    Target,
    Label,
    Width,
    Height,
    Size,
    /// A figure or a solution that is often published beside a board.
    Note,
    Unknown,
}

impl Role {
    /// The role of a name such as `goal`, `Goal state`, `int[] startBoard` or `puzzle_id`.
    pub fn of(name: &str) -> Role {
        if !name.contains(char::is_alphabetic) {
            return Role::Unknown;
        }
        // Of a line of source code, only the variable's name counts.
        let variable = name.split('=').next().unwrap_or(name);
        let mut roles = variable.split(['[', ']']).step_by(2).flat_map(words).map(Role::of_word);
        let first = roles.next().unwrap_or(Role::Unknown);
        roles.fold(first, |earlier, later| match (earlier, later) {
            (Role::Start | Role::Goal | Role::Target, Role::Board) => earlier,
            (Role::Board | Role::Start | Role::Label | Role::Note, Role::Unknown) => earlier,
            // `distance_to_goal` is no goal, and `search_width` no size.
            (Role::Unknown | Role::Note | Role::Target, Role::Goal) => Role::Target,
            (Role::Unknown | Role::Note, Role::Width | Role::Height | Role::Size) => Role::Unknown,
            _ => later,
        })
    }

    fn of_word(word: &str) -> Role {
        let mut buffer = [0; 16];
        let Some(lower) = buffer.get_mut(..word.len()) else { return Role::Unknown };
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        match str::from_utf8(lower).unwrap_or_default() {
            "start" | "starting" | "initial" | "init" | "source" | "from" => Role::Start,
            "board" | "tiles" | "state" | "puzzle" | "grid" | "cells" | "scramble" => Role::Board,
            "position" | "layout" | "configuration" | "config" => Role::Board,
            "goal" => Role::Goal,
            "target" | "end" | "final" | "solved" | "to" => Role::Target,
            "id" | "name" | "label" | "instance" | "index" | "unnamed" => Role::Label,
            "width" | "cols" | "columns" | "ncols" => Role::Width,
            "height" | "rows" | "nrows" => Role::Height,
            "size" | "shape" | "dimensions" => Role::Size,
            "cost" | "steps" | "moves" | "length" | "depth" | "distance" | "solution" => Role::Note,
            "path" | "nodes" | "time" | "difficulty" | "reached" | "found" | "type" => Role::Note,
            _ => Role::Unknown,
        }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Role::Start | Role::Board)
    }

    /// Whether this is a board's goal or size.
    pub fn describes_board(self) -> bool {
        self.is_goal() || matches!(self, Role::Width | Role::Height | Role::Size)
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Role::Goal | Role::Target)
    }
}

/// The words of a name, which end at anything but a letter and before a capital in camel case.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    let words = name.as_bytes().chunk_by(same_word).filter_map(|word| str::from_utf8(word).ok());
    let fillers = ["n", "num", "the", "int", "const", "let", "var", "static", "self"];
    words.filter(move |word| {
        word.starts_with(char::is_alphabetic)
            && !fillers.iter().any(|it| it.eq_ignore_ascii_case(word))
    })
}
