//! What the name of a column, a key or a label says about the value under it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A board that a goal is likely to follow.
    Start,
    /// A start such as `Start 2`, which may share its goal with the others.
    NumberedStart,
    Board,
    Goal,
    /// A goal, unless the value is a figure: `target` may as well be a length.
    Target,
    /// A goal only if the value is one, and in free text only next to a start.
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
        // Of a line of source code, only the variable's name counts.
        let name = name.split_once('=').map_or(name, |(variable, _)| variable);
        let whole = Role::of_phrase(name);
        // An aside such as `(0 for the blank)` or `[SIZE]` does not weaken a start or a goal.
        let before_aside = name.split_once(['(', '[']).map(|(before, _)| Role::of_phrase(before));
        let is_kept = |role: &Role| whole != Role::Goal && (role.is_goal() || *role == Role::Start);
        before_aside.filter(is_kept).unwrap_or(whole)
    }

    /// The roles of the names of one record.
    pub fn of_all(names: &[impl AsRef<str>]) -> Vec<Role> {
        let has = |letter| names.iter().any(|it| it.as_ref().trim().eq_ignore_ascii_case(letter));
        let role = |name: &str| match name.trim() {
            // Alone, these are more likely a weight and an estimate.
            "w" | "W" if has("h") => Role::Width,
            "h" | "H" if has("w") => Role::Height,
            name => Role::of(name),
        };
        names.iter().map(|name| role(name.as_ref())).collect()
    }

    /// What a label in free text calls its board.
    pub fn of_label(label: &str) -> Role {
        // A variable such as `goal_list` holds a goal, unlike a sentence or a file that starts so.
        let name = label.split(['=', ':']).next().unwrap_or(label).trim();
        let is_variable =
            || !name.contains([' ', '.']) && words(name).any(|it| is_any_of(&["goal"], it));
        match Role::of(label) {
            Role::End if is_variable() || Role::of(name) == Role::Goal => Role::Target,
            Role::Start if name.ends_with(char::is_numeric) => Role::NumberedStart,
            role => role,
        }
    }

    /// What the id of a record calls its board. Ids are often names such as `cold_start` or
    /// `goal_test`, so only a bare `start`, `goal state` or the like has a role.
    pub fn of_id(id: &str) -> Role {
        const WORDS: &[&str] = &["start", "initial", "goal", "target", "end", "final"];
        let mut words = words(id);
        let is_bare = words.next().is_some_and(|word| is_any_of(WORDS, word))
            && words.all(|word| Role::of_word(word) == Role::Board);
        if is_bare { Role::of_label(id) } else { Role::Unknown }
    }

    /// The last known word decides, and the words around it can only weaken that.
    fn of_phrase(name: &str) -> Role {
        const FILLERS: &[&str] = &["n", "num", "the", "int", "const", "let", "var", "self"];
        // What follows one of these is only mentioned, as in `near_goal` and `moves to goal`.
        const RELATING: &[&str] = &["from", "to", "with", "for", "near", "almost", "reach", "not"];
        // These keep the role, but `goal_pos` may as well be a cell.
        const SUFFIXES: &[&str] = &["is", "matrix", "pos", "arr", "array", "node", "str"];
        let is_like_to_state =
            || words(name).skip(1).all(|word| Role::of_word(word) == Role::Board);
        let (mut role, mut last) = (None, &b""[..]);
        for word in words(name).filter(|word| !is_any_of(FILLERS, word)) {
            role = Some(match role {
                _ if is_any_of(RELATING, word) && (role.is_some() || !is_like_to_state()) => break,
                None => Role::of_word(word),
                Some(Role::Goal) if is_any_of(&["type", "name"], word) => Role::Goal,
                Some(Role::Goal) if is_any_of(SUFFIXES, word) => Role::Target,
                Some(role) if is_any_of(SUFFIXES, word) => role,
                Some(_) if is_any_of(&["count"], word) && is_any_of(&["col", "column"], last) => {
                    Role::Width
                }
                Some(_) if is_any_of(&["count"], word) && is_any_of(&["row"], last) => Role::Height,
                Some(role) => role.then(Role::of_word(word)),
            });
            last = word;
        }
        role.unwrap_or_default()
    }

    /// The role of a name that goes on with a word whose own role is `next`.
    fn then(self, next: Role) -> Role {
        use Role::*;
        match (self, next) {
            // `start_board`, `goal state`
            (Start | Goal | Target | End, Board) => self,
            // `goal_dist`, `goal_id`, `goal_1.txt`
            (Goal, Unknown | Note | Label) | (Target, Unknown) => End,
            // `final_test`, `width_px`, `search_width`
            (End | Width | Height | Size, Unknown) | (Unknown | Note, Width | Height | Size) => {
                Unknown
            }
            (Note, Goal | Target) => Note,
            // `is_goal`, `new goal`
            (Unknown, Goal) => Target,
            (_, Unknown) => self,
            _ => next,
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
            b"width" | b"cols" | b"columns" | b"ncols" | b"numcols" | b"colcount" => Role::Width,
            b"height" | b"rows" | b"nrows" | b"numrows" | b"rowcount" => Role::Height,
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

    pub fn is_start(self) -> bool {
        matches!(self, Role::Start | Role::NumberedStart)
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Role::Goal | Role::Target | Role::End)
    }

    /// Whether this is a board's goal or size.
    pub fn describes_board(self) -> bool {
        self.is_goal() || matches!(self, Role::Width | Role::Height | Role::Size)
    }

    /// Whether `value` under a name with this role is meant as a goal, though it may be none.
    pub fn demands_goal(self, value: &str) -> bool {
        let value = value.trim();
        let figures = ["yes", "no", "true", "false", "y", "n", "nan", "none", "null", "na", "n/a"];
        let is_word =
            value.starts_with(char::is_alphabetic) && !is_any_of(&figures, value.as_bytes());
        self == Role::Goal || (self == Role::Target && is_word)
    }
}

fn is_any_of(list: &[&str], word: &[u8]) -> bool {
    list.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word))
}

/// The words of a name, which end at anything but a letter and before a capital in camel case.
pub fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    name.as_bytes().chunk_by(same_word).filter(|word| word[0].is_ascii_alphabetic())
}
