//! How each node of a beam was reached, in four bits a node.

use bitvec::prelude::*;
use fifteen_puzzle::Move;

/// A child, by its parent's place in its layer and by the move that made it. Layers are kept in the
/// order of these.
#[derive(Clone, Copy, Default)]
pub(super) struct Parentage(u32);

impl Parentage {
    #[inline(always)]
    pub fn new(parent: usize, step: Move) -> Parentage {
        Parentage((parent * 4 + step as usize) as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.0 as usize / 4
    }

    #[inline(always)]
    pub fn step(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }
}

/// For each layer but the start, a bit for every child of the layer before, set for those that
/// were kept. So a layer's nth node has the parentage of its nth set bit.
#[derive(Default)]
pub(super) struct Ancestry(Vec<BitVec>);

impl Ancestry {
    /// The number of the last layer.
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Adds a layer, after one of `parents` nodes.
    pub fn push(&mut self, parents: usize, parentages: impl Iterator<Item = Parentage>) {
        const BITS: usize = usize::BITS as usize;
        let mut words = vec![0; (4 * parents).div_ceil(BITS)];
        for Parentage(bit) in parentages {
            words[bit as usize / BITS] |= 1 << (bit as usize % BITS);
        }
        self.0.push(BitVec::from_vec(words));
    }

    /// The moves from the start to a child of the layer at `depth`.
    pub fn path(&self, depth: usize, mut parentage: Parentage) -> Vec<Move> {
        let mut path = vec![parentage.step()];
        for layer in self.0[..depth].iter().rev() {
            parentage = Parentage(nth_one(layer, parentage.parent()) as u32);
            path.push(parentage.step());
        }
        path.reverse();
        path
    }
}

/// Counting whole words is many times as fast as visiting each bit.
fn nth_one(bits: &BitVec, mut n: usize) -> usize {
    for (index, word) in bits.as_raw_slice().iter().enumerate() {
        match n.checked_sub(word.count_ones() as usize) {
            Some(later) => n = later,
            None => {
                let bit = word.view_bits::<Lsb0>().iter_ones().nth(n).expect("it was counted");
                return index * usize::BITS as usize + bit;
            }
        }
    }
    unreachable!("each node of a layer has its bit")
}
