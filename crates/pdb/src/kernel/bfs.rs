//! Retrograde breadth-first search over whole rows of bits.

use super::orders::{Orders, place_of};
use super::pattern::{CellSet, Flood, Pattern, members};
use super::prefetch::prefetch;
use super::reorder::Reorder;
use super::rows::Rows;
use super::table::table_bytes;
use super::transpose::{BLOCK_BYTES, transpose};

/// Whoever runs the builder's independent jobs. The defaults use the calling thread.
pub trait Workers {
    /// Runs `work` on every job, in any order.
    fn for_each<T: Send>(&self, jobs: Vec<T>, work: impl Fn(T) + Sync) {
        jobs.into_iter().for_each(work)
    }

    /// Hears the share of the work that is done, and says whether to go on.
    fn proceed(&self, _done: f64) -> bool {
        true
    }
}

struct Progress<'a> {
    number: usize,
    /// The orders reached so far.
    seen: &'a mut [u8],
    /// Bit 1 of their distances.
    bits: &'a mut [u8],
    /// Each neighbour's index among the rows of the other parity, and the moving tile's places.
    neighbours: Vec<(u32, u8, u8)>,
    grew: bool,
    full: bool,
}

pub fn row_bytes(pattern: &Pattern) -> usize {
    let orders: usize = (1..=pattern.tile_count()).product();
    (orders / 8 / BLOCK_BYTES + 1) * BLOCK_BYTES
}

impl Rows {
    /// The length of each of the two buffers that [`build`] works in.
    pub fn buffer_bytes(&self) -> usize {
        table_bytes(&self.pattern, self.count()).max(self.count() * row_bytes(&self.pattern))
    }
}

/// Builds a table at the start of `table`, unless `workers` call it off. Both buffers start zeroed.
pub fn build(rows: &Rows, table: &mut [u8], spare: &mut [u8], workers: &impl Workers) -> bool {
    let (pattern, row_bytes) = (&rows.pattern, row_bytes(&rows.pattern));
    let (size, flood, orders) =
        (pattern.size, Flood::new(pattern.size), Orders::new(pattern.tile_count()));
    let reorder = Reorder::new(&orders, size.width());

    // Every distance in a row has the same parity, so a layer reads one side and writes the other.
    let (mut sides, mut index_in_side) = ([Vec::new(), Vec::new()], Vec::new());
    let buffers = table.chunks_mut(row_bytes).zip(spare.chunks_mut(row_bytes));
    for (number, (row, (seen, bits))) in rows.list.iter().zip(buffers).enumerate() {
        let (at, goal): (CellSet, CellSet) = if row.all_moves {
            (row.blanks, 1 << pattern.blank)
        } else {
            (row.cells, pattern.tiles)
        };
        let side = &mut sides[((at ^ goal) & flood.dark).count_ones() as usize % 2];
        index_in_side.push(side.len() as u32);
        let grew = row.cells == pattern.tiles && row.blanks >> pattern.blank & 1 == 1;
        if grew {
            let bit = reorder.by_bit.iter().take_while(|&&order| orders.rank(order) > 0).count();
            seen[bit / 8] = 1 << (bit % 8);
        }
        side.push(Progress { number, seen, bits, neighbours: Vec::new(), grew, full: false });
    }
    workers.for_each(sides.iter_mut().flatten().collect(), |progress| {
        let row = rows.list[progress.number];
        let movable = if row.all_moves { !0 } else { row.cells };
        for to in members(row.blanks) {
            for from in members(flood.around(1 << to) & movable) {
                let slides = row.cells >> from & 1;
                let cells = row.cells ^ slides << from ^ slides << to;
                let index = index_in_side[rows.number(cells, from, row.all_moves)];
                let place = |cells, cell| place_of(cells, cell) as u8 * slides as u8;
                progress.neighbours.push((index, place(row.cells, from), place(cells, to)));
            }
        }
    });

    let [mut last, mut next] = sides;
    for depth in 1.. {
        // Only the rows that have just grown can give their neighbours anything new.
        let sources: Vec<Option<&[u8]>> =
            last.iter().map(|row| row.grew.then_some(&*row.seen)).collect();
        if sources.iter().all(Option::is_none) {
            break;
        }
        workers.for_each(next.chunks_mut(64).collect(), |chunk| {
            let (mut reached, mut image) = (vec![0; row_bytes], vec![0; row_bytes]);
            for row in chunk {
                row.pull(&sources, depth, &reorder, &mut reached, &mut image);
            }
        });
        let stages = next.iter().map(|row| 2 * row.full as usize + row.grew as usize);
        if !workers.proceed(stages.sum::<usize>() as f64 / (2 * next.len()) as f64) {
            return false;
        }
        std::mem::swap(&mut last, &mut next);
    }

    let (directory, entries) = table.split_at_mut(std::mem::size_of_val(&rows.directory[..]));
    for (bytes, entry) in directory.chunks_mut(16).zip(&rows.directory) {
        bytes.copy_from_slice(&entry.to_le_bytes());
    }
    let ranks = reorder.by_bit.iter().map(|&order| orders.rank(order));
    transpose(&spare[..rows.count() * row_bytes], row_bytes, entries, ranks, workers);
    true
}

impl Progress<'_> {
    /// Adds the orders that lie at `depth`. Rows pull from their neighbours, so none needs a lock.
    fn pull(
        &mut self,
        sources: &[Option<&[u8]>],
        depth: usize,
        reorder: &Reorder,
        reached: &mut [u8],
        image: &mut [u8],
    ) {
        self.grew = false;
        let fresh = self
            .neighbours
            .iter()
            .filter_map(|&(index, from, to)| Some((sources[index as usize]?, from, to)));
        if self.full || fresh.clone().next().is_none() {
            return;
        }
        for row in fresh
            .clone()
            .map(|next| next.0)
            .chain([&*self.seen])
            .chain((depth & 2 != 0).then_some(&*self.bits))
        {
            row.iter().step_by(BLOCK_BYTES).for_each(|line| prefetch(line));
        }
        // Padding counts as reached, so that a full row is all ones.
        let used = reorder.by_bit.len().max(8) / 8;
        reached[..used].fill(0);
        reached[used..].fill(!0);
        for (mut source, from, to) in fresh {
            if from != to {
                reorder.apply(&reorder.plans[from as usize][to as usize], source, image);
                source = image;
            }
            reached.iter_mut().zip(source).for_each(|(reached, source)| *reached |= source);
        }
        let (mut any_fresh, mut all_seen) = (0, !0);
        for (seen, fresh) in self.seen.iter_mut().zip(reached.iter_mut()) {
            *fresh &= !*seen;
            *seen |= *fresh;
            any_fresh |= *fresh;
            all_seen &= *seen;
        }
        (self.grew, self.full) = (any_fresh != 0, all_seen == !0);
        if self.grew && depth & 2 != 0 {
            self.bits.iter_mut().zip(reached).for_each(|(bits, fresh)| *bits |= *fresh);
        }
    }
}
