//! Breadth-first search backwards from the goal, a whole row of bits at a time.
//!
//! All the distances in a row have the same parity, and every move leads to a row of the other
//! parity. So each layer reads one half of the rows and writes the other, and since a row only
//! pulls from its neighbours, no two threads write to the same memory.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::reorder::{CACHE_LINE, Reorder, Shift, row_bytes};
use crate::cell_set::{Grid, contains, members};
use crate::pattern::Pattern;
use crate::prefetch::prefetch;
use crate::rows::{Row, Rows};

/// The rows that one thread takes at a time.
const ROWS_PER_TASK: usize = 64;

/// A move out of a row.
#[derive(Clone, Copy)]
struct Edge {
    /// The row that it leads to, as an index among those of the other parity.
    neighbour: u32,
    shift: Shift,
}

/// A row while it is being searched.
struct RowSearch<'a> {
    row: Row,
    edges: Vec<Edge>,
    /// A bit for each order that has been reached.
    reached: &'a mut [u8],
    /// Bit 1 of each one's distance.
    entries: &'a mut [u8],
    /// Whether the row's latest layer reached anything. If not, its neighbours can skip it.
    grew: bool,
    /// Whether every order has been reached.
    is_full: bool,
}

/// Fills `entries` row by row, with `reached` for working space. Both start zeroed. `proceed` hears
/// the share that is done after each layer, and the result is false if it called the search off.
pub(super) fn search(
    rows: &Rows,
    reorder: &Reorder,
    reached: &mut [u8],
    entries: &mut [u8],
    proceed: impl Fn(f64) -> bool,
) -> bool {
    let row_bytes = row_bytes(&rows.pattern);
    let [mut previous, mut current] = rows_by_parity(rows, reached, entries);
    start_at_goal(&mut previous, &rows.pattern, reorder);

    for depth in 1.. {
        let grown = Vec::from_iter(previous.iter().map(|row| row.grew.then_some(&*row.reached)));
        if grown.iter().all(Option::is_none) {
            break;
        }
        current.par_chunks_mut(ROWS_PER_TASK).for_each(|task| {
            let (mut fresh, mut moved) = (vec![0; row_bytes], vec![0; row_bytes]);
            dispatch!(Level::new(), _ => for row in task {
                row.grew = row.pull(&grown, depth, reorder, &mut fresh, &mut moved);
            });
        });
        let share_done =
            |row: &RowSearch| if row.is_full { 1.0 } else { 0.5 * f64::from(row.grew) };
        if !proceed(current.iter().map(share_done).sum::<f64>() / current.len() as f64) {
            return false;
        }
        std::mem::swap(&mut previous, &mut current);
    }
    true
}

/// The rows at an even distance from the goal, and those at an odd one.
fn rows_by_parity<'a>(
    rows: &Rows,
    reached: &'a mut [u8],
    entries: &'a mut [u8],
) -> [Vec<RowSearch<'a>>; 2] {
    let (goal, grid) = (rows.pattern, Grid::new(rows.pattern.size));
    let buffers = reached.chunks_mut(row_bytes(&goal)).zip(entries.chunks_mut(row_bytes(&goal)));
    let (mut halves, mut index_in_half) = ([Vec::new(), Vec::new()], Vec::new());
    for (&row, (reached, entries)) in rows.list.iter().zip(buffers) {
        let parity = match row.all_moves {
            true => grid.parity(row.blanks, 1 << goal.blank),
            false => grid.parity(row.cells, goal.tiles),
        };
        let half = &mut halves[parity as usize];
        index_in_half.push(half.len() as u32);
        half.push(RowSearch { row, edges: vec![], reached, entries, grew: false, is_full: false });
    }
    for half in &mut halves {
        let list_edges = |search: &mut RowSearch| {
            search.edges = edges(search.row, rows, grid, &index_in_half);
        };
        half.par_iter_mut().with_min_len(ROWS_PER_TASK).for_each(list_edges);
    }
    halves
}

fn edges(row: Row, rows: &Rows, grid: Grid, index_in_half: &[u32]) -> Vec<Edge> {
    // In an additive row, the moves of other tiles are free, and stay within the row.
    let movable = if row.all_moves { grid.all } else { row.cells };
    let mut edges = Vec::new();
    for to in members(row.blanks) {
        for from in members(grid.around(1 << to) & movable) {
            let (mut cells, mut shift) = (row.cells, Shift { from: 0, to: 0 });
            if contains(row.cells, from) {
                let others = row.cells ^ 1 << from;
                let place = |cell: usize| (others >> cell).count_ones() as u8;
                (cells, shift) = (others | 1 << to, Shift { from: place(from), to: place(to) });
            }
            let neighbour = index_in_half[rows.number(cells, from, row.all_moves)];
            edges.push(Edge { neighbour, shift });
        }
    }
    edges
}

/// Marks the goal as reached: once for the additive distances, and once for any all-moves ones.
fn start_at_goal(even_rows: &mut [RowSearch], goal: &Pattern, reorder: &Reorder) {
    let bit = reorder.rank_of_each_bit().position(|rank| rank == 0).expect("every rank has a bit");
    for search in even_rows {
        if search.row.cells == goal.tiles && contains(search.row.blanks, goal.blank) {
            search.reached[bit / 8] = 1 << (bit % 8);
            search.grew = true;
        }
    }
}

impl RowSearch<'_> {
    /// Adds the orders that lie at `depth`, and tells whether there were any. `grown` has all
    /// that a neighbour has reached, if it has just grown. `fresh` and `moved` are working space.
    #[inline(always)]
    fn pull(
        &mut self,
        grown: &[Option<&[u8]>],
        depth: usize,
        reorder: &Reorder,
        fresh: &mut [u8],
        moved: &mut [u8],
    ) -> bool {
        let sources = self
            .edges
            .iter()
            .filter_map(|edge| grown[edge.neighbour as usize].map(|reached| (reached, edge.shift)));
        if self.is_full || sources.clone().next().is_none() {
            return false;
        }
        let entry_is_one = depth & 2 != 0;
        sources.clone().for_each(|(reached, _)| prefetch_row(reached));
        prefetch_row(self.reached);
        if entry_is_one {
            prefetch_row(self.entries);
        }

        // The padding counts as reached, so that a full row is all ones.
        let (orders, padding) = fresh.split_at_mut(reorder.used_bytes());
        orders.fill(0);
        padding.fill(!0);
        for (mut source, shift) in sources {
            if shift.from != shift.to {
                reorder.apply(shift, source, moved);
                source = moved;
            }
            add_bits(fresh, source);
        }

        let (mut any_fresh, mut all_reached) = (0, !0);
        for (reached, fresh) in self.reached.iter_mut().zip(fresh.iter_mut()) {
            *fresh &= !*reached;
            *reached |= *fresh;
            any_fresh |= *fresh;
            all_reached &= *reached;
        }
        self.is_full = all_reached == !0;
        if any_fresh != 0 && entry_is_one {
            add_bits(self.entries, fresh);
        }
        any_fresh != 0
    }
}

#[inline(always)]
fn add_bits(target: &mut [u8], source: &[u8]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}

#[inline(always)]
fn prefetch_row(row: &[u8]) {
    row.chunks(CACHE_LINE).for_each(|line| prefetch(line.as_ptr().addr()));
}
