//! The nodes that a search has kept, and an index of their boards.

use std::hash::{BuildHasher, Hasher};

use fifteen_puzzle::{Board, Move, Size};
use fifteen_solver::Stop;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// A node's place in its graph. Later nodes have larger ones.
pub(crate) type NodeId = u32;

/// Which list a node is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Membership {
    Open,
    Closed,
    /// Replaced by a shorter path, or passed over by hill climbing.
    Neither,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The start is its own parent.
    pub parent: NodeId,
    /// The move from the parent.
    pub last: Option<Move>,
    pub blank: u8,
    pub list: Membership,
    pub g: u32,
    pub h: u32,
}

/// An entry of the index. With the hash at hand, the index grows without reading any board.
#[derive(Clone, Copy)]
struct IndexEntry {
    hash: u32,
    node: NodeId,
}

/// The hash table uses both the top and the bottom bits of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) struct SearchGraph {
    size: Size,
    nodes: Vec<Node>,
    /// The nodes' boards, end to end.
    tiles: Vec<u8>,
    index: HashTable<IndexEntry>,
    most_nodes: usize,
}

impl SearchGraph {
    /// `memory_limit` covers the graph, and the `extra_bytes` that the caller keeps for each node.
    pub fn new(size: Size, memory_limit: u64, extra_bytes: usize) -> SearchGraph {
        // The hash table adds a byte to each entry. It doubles when 7/8 full, and then holds the old
        // and the new array at once: three times the old size.
        let index = (size_of::<IndexEntry>() + 1) * 3 * 8 / 7 + 1;
        let node_bytes = size.cells() + size_of::<Node>() + index + extra_bytes;
        let most_nodes = (memory_limit / node_bytes as u64).min(NodeId::MAX.into()) as usize;
        SearchGraph {
            size,
            nodes: Vec::new(),
            tiles: Vec::new(),
            index: HashTable::new(),
            most_nodes,
        }
    }

    /// Makes room for the children of one node.
    pub fn reserve(&mut self) -> Result<(), Stop> {
        let more = Move::ALL.len();
        let has_room = self.nodes.len() + more <= self.most_nodes
            && self.nodes.try_reserve(more).is_ok()
            && self.tiles.try_reserve(more * self.size.cells()).is_ok()
            && self.index.try_reserve(more, |slot| widen(slot.hash)).is_ok();
        if has_room { Ok(()) } else { Err(Stop::Memory) }
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn tiles(&self, id: NodeId) -> &[u8] {
        &self.tiles[id as usize * self.size.cells()..][..self.size.cells()]
    }

    pub fn board(&self, id: NodeId) -> Board {
        Board::new(self.size, self.tiles(id)).expect("moves keep each tile")
    }

    /// Adds a node without entering it in the index.
    pub fn push(&mut self, node: Node, tiles: &[u8]) -> NodeId {
        self.nodes.push(node);
        self.tiles.extend_from_slice(tiles);
        self.nodes.len() as NodeId - 1
    }

    /// Adds a node, unless an earlier one has the same board and `replaces(earlier)` is false.
    /// Returns the node added, if any, and the earlier one, if any.
    pub fn insert(
        &mut self,
        node: Node,
        tiles: &[u8],
        replaces: impl FnOnce(Node) -> bool,
    ) -> (Option<NodeId>, Option<NodeId>) {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(tiles);
        let new = IndexEntry { hash: hasher.finish() as u32, node: self.nodes.len() as NodeId };
        let is_same = |slot: &IndexEntry| {
            slot.hash == new.hash
                && self.tiles[slot.node as usize * tiles.len()..].starts_with(tiles)
        };
        let earlier = match self.index.entry(widen(new.hash), is_same, |slot| widen(slot.hash)) {
            Entry::Vacant(entry) => {
                entry.insert(new);
                None
            }
            Entry::Occupied(entry) if replaces(self.nodes[entry.get().node as usize]) => {
                Some(std::mem::replace(entry.into_mut(), new).node)
            }
            Entry::Occupied(entry) => return (None, Some(entry.get().node)),
        };
        (Some(self.push(node, tiles)), earlier)
    }

    /// Drops the latest nodes while their g is `depth` or more. They must not be in the index.
    pub fn backtrack(&mut self, depth: u32) {
        while self.nodes.pop_if(|node| node.g >= depth).is_some() {}
        self.tiles.truncate(self.nodes.len() * self.size.cells());
    }

    /// The moves from the start to a node.
    pub fn path(&self, id: NodeId) -> Vec<Move> {
        let line = std::iter::successors(Some(self.node(id)), |node| Some(self.node(node.parent)));
        let mut moves: Vec<_> = line.map_while(|node| node.last).collect();
        moves.reverse();
        moves
    }
}
