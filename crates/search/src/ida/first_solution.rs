//! The optimal solution that comes first in some order of the moves.

use fifteen_puzzle::Move;

use crate::counts::NodeCounts;
use crate::job::{Job, Pruning};
use crate::root::{Direction, Root};

/// What a job turned out to hold.
pub enum Subtree {
    /// One of its solutions.
    Solved(Vec<Move>),
    /// No solution, in this many nodes.
    NoSolution(NodeCounts),
}

/// Given any optimal `solution`, finds the one that a depth-first search would come to first if it
/// took one node at a time and tried the moves in `order`. It also gives the nodes that such a
/// search takes to get there.
///
/// That search exhausts every subtree to the left of its solution's path, and an exhausted subtree
/// has the same nodes in whatever order it is searched. So each is handed to `run` as a job.
///
/// `root` must go forwards. [`Pruning::Duplicates`] suits only the order of [`Move::ALL`].
pub fn first_solution<E>(
    root: &Root,
    mut solution: Vec<Move>,
    order: [Move; 4],
    pruning: Pruning,
    mut run: impl FnMut(Job) -> Result<Subtree, E>,
) -> Result<(Vec<Move>, NodeCounts), E> {
    assert!(root.direction == Direction::Forwards, "the order is that of the start's moves");
    assert!(pruning == Pruning::Undoing || order == Move::ALL, "the first may be pruned");
    let whole = Job::new(root, solution.len() as u32, pruning);
    let (size, mut blank) = (root.start.size(), root.blank());
    let mut counts = NodeCounts::default();

    for depth in 0..solution.len() {
        counts.expanded += 1;
        let undoing = solution[..depth].last().map(|last| last.opposite());
        for step in order.into_iter().filter(|&step| Some(step) != undoing) {
            let Some(next_blank) = size.step(blank, step) else { continue };
            counts.generated += 1;
            if step != solution[depth] {
                let prefix = [&solution[..depth], &[step]].concat();
                match run(whole.with_prefixes(vec![prefix]))? {
                    Subtree::Solved(earlier) => solution = earlier,
                    Subtree::NoSolution(subtree) => {
                        counts += subtree;
                        continue;
                    }
                }
            }
            blank = next_blank;
            break;
        }
    }
    Ok((solution, counts))
}
