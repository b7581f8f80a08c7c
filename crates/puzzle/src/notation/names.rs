//! What the name of a column, a key or a label says about the value under it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A board that a goal is likely to follow.
    Start,
    Board,
    Goal,
    /// A goal only if the value is a board: `target` may as well be a length.
    Target,
    /// The same, but as a label in free text it is a goal only next to a start.
    End,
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
        let words: Vec<&str> = variable.split(['[', ']']).step_by(2).flat_map(words).collect();
        match Role::of_word(&words.concat()) {
            Role::Unknown if words.len() > 1 => {
                let roles: Vec<Role> = words.into_iter().map(Role::of_word).collect();
                let (before_last_word, _) = variable.trim().rsplit_once(' ').unwrap_or_default();
                let is_loose =
                    before_last_word.to_lowercase().contains("goal") || variable.contains('.');
                Role::of_phrase(&roles, is_loose)
            }
            role => role,
        }
    }

    /// The roles of the names of one record.
    pub fn of_all(names: &[&str]) -> Vec<Role> {
        let mut roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
        let find = |letter| names.iter().position(|name| name.trim().eq_ignore_ascii_case(letter));
        // Alone, these are more likely a weight and an estimate.
        if let (Some(w), Some(h)) = (find("w"), find("h")) {
            (roles[w], roles[h]) = (Role::Width, Role::Height);
        }
        roles
    }

    /// The first rule that fits decides. A sentence or a file's name `is_loose`: it may start with
    /// `goal` and not name one.
    fn of_phrase(roles: &[Role], is_loose: bool) -> Role {
        use Role::*;
        let has = |role| roles.contains(&role);
        match *roles {
            // `start_board`, `goal state`
            [.., Start | Goal | Target | End, Board] | [.., Board, Board] => {
                Role::of_phrase(&roles[..roles.len() - 1], is_loose)
            }
            [only] => only,
            // `goal reached`, `goal_1.txt`, and then `goal_str`
            [Goal, _, _, ..] if is_loose => Unknown,
            [Goal, ..] if has(Note) || has(Label) || is_loose => End,
            [Goal, ..] => Target,
            // `moves to goal`, and then `puzzle_goal` and `is_goal`
            [.., Goal | Target] if has(Note) => Note,
            [.., Board | Start | Label, Goal] => Goal,
            [.., Goal] => Target,
            // `search_width`
            [.., Unknown | Note, Width | Height | Size] => Unknown,
            // `board_str`, but not `width_px`
            [.., Unknown] => match Role::of_phrase(&roles[..roles.len() - 1], is_loose) {
                role if role.describes_board() => Unknown,
                role => role,
            },
            [.., last] => last,
            [] => Unknown,
        }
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
            "goal" | "goals" | "goaltype" | "goalname" => Role::Goal,
            "target" | "targets" => Role::Target,
            "end" | "final" | "solved" | "to" => Role::End,
            "id" | "name" | "label" | "instance" | "index" | "unnamed" => Role::Label,
            "width" | "cols" | "columns" | "ncols" | "colcount" | "columncount" => Role::Width,
            "height" | "rows" | "nrows" | "rowcount" => Role::Height,
            "size" | "shape" | "dimensions" | "dimension" | "dims" | "dim" => Role::Size,
            "cost" | "steps" | "moves" | "length" | "depth" | "distance" | "solution" => Role::Note,
            "path" | "nodes" | "time" | "difficulty" | "reached" | "found" | "type" => Role::Note,
            "created" | "date" | "timestamp" | "seed" => Role::Note,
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
        matches!(self, Role::Goal | Role::Target | Role::End)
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
