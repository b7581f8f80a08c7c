//! A solution as numbered steps, for a person to follow on a real puzzle.

use std::io::{self, Write};

use fifteen_puzzle::{Board, Move, Push};

use super::boards::board_rows;

const LEGEND: &str = "\
Slide the tiles named towards the gap (.). Directions are the tiles' own.
Where a step names several, push the last one, or slide them in that order.";

/// Writes a step for each push, and now and then the board, so that a slip is soon noticed.
pub fn instructions_text(out: &mut impl Write, start: &Board, moves: &[Move]) -> io::Result<()> {
    let pushes = Push::grouped(start, moves).map_err(io::Error::other)?;
    if pushes.is_empty() {
        return writeln!(out, "\nThe board is already solved.\n");
    }
    let total = pushes.len();
    let digits = total.to_string().len();
    // Taller boards come less often, so that the steps fill most of the page.
    let steps_between_boards = 10 * (start.size().height() / 3).max(1);

    writeln!(out, "\n{LEGEND}")?;
    let mut board = start.clone();
    titled_board(out, "Start:", &board)?;
    for (number, push) in (1..).zip(&pushes) {
        writeln!(out, "{number:>digits$}. {}", push.instruction())?;
        board = board.after(&push.moves()).map_err(io::Error::other)?;
        if number == total || number % steps_between_boards == 0 {
            titled_board(out, &format!("After step {number} of {total}:"), &board)?;
        }
    }
    Ok(())
}

fn titled_board(out: &mut impl Write, title: &str, board: &Board) -> io::Result<()> {
    writeln!(out, "\n{title}")?;
    for row in board_rows(board) {
        writeln!(out, "    {row}")?;
    }
    writeln!(out)
}
