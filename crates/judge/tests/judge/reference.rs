//! A naive solver that shares no code with the product.

/// The alphabetically first shortest solution of at most `cap` moves. It tries every sequence of
/// moves in order, and gives one up only when Manhattan distance rules it out.
pub fn first_optimum(width: usize, start: &[u8], goal: &[u8], cap: usize) -> Option<String> {
    let home = |tile| goal.iter().position(|&other| other == tile).unwrap();
    let homes: Vec<_> = (0..goal.len() as u8).map(home).collect();
    let mut search = Search { width, board: start.to_vec(), homes, path: String::new() };
    let blank = start.iter().position(|&tile| tile == 0).unwrap();
    let manhattan =
        (0..start.len()).filter(|&cell| cell != blank).map(|cell| search.off(cell)).sum();
    let found = (0..=cap).any(|length| search.finishes(blank, usize::MAX, manhattan, length));
    found.then_some(search.path)
}

struct Search {
    width: usize,
    board: Vec<u8>,
    homes: Vec<usize>,
    path: String,
}

impl Search {
    fn off(&self, cell: usize) -> usize {
        let (home, width) = (self.homes[self.board[cell] as usize], self.width);
        (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width)
    }

    fn finishes(&mut self, blank: usize, before: usize, manhattan: usize, left: usize) -> bool {
        if manhattan == 0 || manhattan > left {
            return manhattan == 0;
        }
        let (width, column) = (self.width, blank % self.width);
        let moves = [
            ('D', blank + width < self.board.len(), blank + width),
            ('L', column > 0, blank.wrapping_sub(1)),
            ('R', column + 1 < width, blank + 1),
            ('U', blank >= width, blank.wrapping_sub(width)),
        ];
        for (letter, legal, target) in moves {
            if !legal || target == before {
                continue;
            }
            let others = manhattan - self.off(target);
            self.board.swap(blank, target);
            self.path.push(letter);
            if self.finishes(target, blank, others + self.off(blank), left - 1) {
                return true;
            }
            self.path.pop();
            self.board.swap(blank, target);
        }
        false
    }
}
