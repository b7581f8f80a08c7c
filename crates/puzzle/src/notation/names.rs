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
        let mut role = Role::Unknown;
        for word in words(name) {
            role = match (role, Role::of_word(&word.to_ascii_lowercase())) {
                (Role::Start | Role::Goal | Role::Target, Role::Board) => role,
                (_, Role::Unknown) => role,
                (_, later) => later,
            };
        }
        role
    }

    fn of_word(word: &str) -> Role {
        match word {
            "start" | "starting" | "initial" | "init" | "source" | "from" => Role::Start,
            "board" | "tiles" | "state" | "puzzle" | "grid" | "cells" | "scramble" => Role::Board,
            "position" | "layout" | "configuration" | "config" => Role::Board,
            "goal" => Role::Goal,
            "target" | "end" | "final" | "to" => Role::Target,
            "id" | "name" | "label" | "instance" | "index" => Role::Label,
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
    name.as_bytes().chunk_by(same_word).filter_map(|word| str::from_utf8(word).ok())
}
