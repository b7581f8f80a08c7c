//! What the name of a column, a key or a label says about the value under it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    #[default]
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
        if let Some((before, aside)) = variable.split_once('(')
            && aside.contains(')')
            && let role @ (Role::Start | Role::Goal | Role::Target | Role::End) = Role::of(before)
        {
            return role;
        }
        let mut words: Vec<&[u8]> = variable.split(['[', ']']).step_by(2).flat_map(words).collect();
        let has_suffix =
            words.len() > 1 && words.pop_if(|last| is_any_of(SUFFIXES, last)).is_some();
        let role = match Role::of_word(&words.concat()) {
            Role::Unknown if only_mentions_goal(&words) => Role::Unknown,
            Role::Unknown if words.len() > 1 => {
                let roles: Vec<Role> = words.into_iter().map(Role::of_word).collect();
                let (before_last_word, _) = variable.trim().rsplit_once(' ').unwrap_or_default();
                let is_loose =
                    before_last_word.to_lowercase().contains("goal") || variable.contains('.');
                Role::of_phrase(&roles, is_loose)
            }
            role => role,
        };
        // `goal_pos` may as well be a cell.
        if has_suffix && role == Role::Goal { Role::Target } else { role }
    }

    /// Whether only one word of the name says that it is a note, as in `two_moves`, which could also
    /// be the name of a board.
    pub fn hints_at_note(name: &str) -> bool {
        Role::of(name) == Role::Note && words(name).count() > 1
    }

    /// What a label in free text calls its board: a start, a goal, or nothing in particular.
    pub fn of_label(label: &str) -> Role {
        match Role::of(label) {
            // Numbered starts may share one goal, so they are no sign that it belongs to just one.
            Role::Start if label.ends_with(char::is_numeric) => Role::Unknown,
            role => role,
        }
    }

    /// Whether no word of a label calls its board a start or a goal, or gives its size.
    pub fn is_plain_label(label: &str) -> bool {
        words(label).map(Role::of_word).all(|role| role != Role::Start && !role.describes_board())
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
            // `moves to goal`, and then `puzzle_goal` and `new_goal`
            [.., Goal | Target] if has(Note) => Note,
            [Board | Label | End, role @ (Goal | Target)] => role,
            [.., Goal | Target] => Target,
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

    fn of_word(word: &[u8]) -> Role {
        let mut buffer = [0; 16];
        let Some(lower) = buffer.get_mut(..word.len()) else { return Role::Unknown };
        lower.copy_from_slice(word);
        lower.make_ascii_lowercase();
        match &*lower {
            b"start" | b"starting" | b"initial" | b"init" | b"source" | b"from" => Role::Start,
            b"board" | b"tiles" | b"state" | b"puzzle" | b"grid" | b"cells" => Role::Board,
            b"scramble" | b"position" | b"layout" | b"configuration" | b"config" => Role::Board,
            b"goal" | b"goals" | b"goaltype" | b"goalname" => Role::Goal,
            b"target" | b"targets" => Role::Target,
            b"end" | b"final" | b"solved" | b"to" => Role::End,
            b"id" | b"name" | b"label" | b"instance" | b"index" | b"unnamed" => Role::Label,
            b"width" | b"cols" | b"columns" | b"ncols" => Role::Width,
            b"colcount" | b"columncount" => Role::Width,
            b"height" | b"rows" | b"nrows" | b"rowcount" => Role::Height,
            b"size" | b"shape" | b"dimensions" | b"dimension" | b"dims" | b"dim" => Role::Size,
            b"cost" | b"steps" | b"moves" | b"length" | b"depth" | b"distance" => Role::Note,
            b"solution" | b"path" | b"nodes" | b"time" | b"difficulty" | b"reached" => Role::Note,
            b"found" | b"type" | b"created" | b"date" | b"timestamp" | b"seed" => Role::Note,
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
fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    name.as_bytes()
        .chunk_by(same_word)
        .filter(|word| word[0].is_ascii_alphabetic() && !is_any_of(FILLERS, word))
}

/// Words that change nothing about a name: anywhere in it, and at its end.
const FILLERS: &[&str] = &["n", "num", "the", "int", "const", "let", "var", "static", "self"];
const SUFFIXES: &[&str] = &["is", "matrix", "pos", "arr", "array", "node"];

/// Whether a name relates something else to a goal, as `near_goal` does, and is no note.
fn only_mentions_goal(words: &[&[u8]]) -> bool {
    const RELATING: &[&str] = &["near", "almost", "from", "to", "with", "for", "reach", "not"];
    let mut after_relating = words.iter().skip_while(|word| !is_any_of(RELATING, word)).skip(1);
    after_relating.any(|word| Role::of_word(word).is_goal())
        && words.iter().all(|word| Role::of_word(word) != Role::Note)
}

fn is_any_of(list: &[&str], word: &[u8]) -> bool {
    list.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word))
}
