//! Boards as grids of text.

use std::io::{self, Write};

use fifteen_puzzle::{Board, Move, Push};

const PAGE_WIDTH: usize = 80;
const GAP: &str = "    ";

/// The start, and the board after each move.
fn boards_along(start: &Board, moves: &[Move]) -> impl Iterator<Item = Board> {
    let mut moves = moves.iter();
    std::iter::successors(Some(start.clone()), move |board| board.after(&[*moves.next()?]).ok())
}

/// A line of text for each row of a board, with a dot for the blank.
pub fn board_rows(board: &Board) -> Vec<String> {
    let digits = (board.size().cells() - 1).to_string().len();
    let cell = |&tile: &u8| match tile {
        0 => format!("{:>digits$}", "."),
        _ => format!("{tile:>digits$}"),
    };
    let row = |tiles: &[u8]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ");
    board.tiles().chunks(board.size().width()).map(row).collect()
}

/// Writes the boards of a solution side by side, each under the move that led to it.
pub fn solution_text(out: &mut impl Write, start: &Board, moves: &[Move]) -> io::Result<()> {
    let pushes = Push::singly(start, moves).map_err(io::Error::other)?;
    let mut titles = vec!["start".to_owned()];
    titles.extend((1..).zip(pushes).map(|(number, push)| format!("{number}: {push}")));
    let width = titles.iter().map(String::len).fold(board_rows(start)[0].len(), usize::max);
    let mut panels = boards_along(start, moves)
        .zip(titles)
        .map(|(board, title)| [vec![title], board_rows(&board)].concat());
    let across = ((PAGE_WIDTH + GAP.len()) / (width + GAP.len())).max(1);
    loop {
        let band: Vec<_> = panels.by_ref().take(across).collect();
        writeln!(out)?;
        let Some(first) = band.first() else { return Ok(()) };
        for line in 0..first.len() {
            let parts: Vec<_> =
                band.iter().map(|panel| format!("{:width$}", panel[line])).collect();
            writeln!(out, "{}", parts.join(GAP).trim_end())?;
        }
    }
}
