//! One of several parts of a batch, for spreading it over machines.

use std::io;
use std::str::FromStr;

use fifteen_puzzle::{Entry, ParseError};

use crate::input::Reader;
use crate::pipeline::ItemSource;

/// Every `count`th item, starting with the one at `offset`.
#[derive(Clone, Copy)]
pub struct Shard {
    offset: usize,
    count: usize,
}

#[derive(clap::Args)]
pub struct ShardChoice {
    /// Answer only every Nth board, starting with the Kth; K is from 1 to N
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,
}

impl Shard {
    /// Whether it has the item at `index` of the whole, counted from 0.
    fn has(self, index: usize) -> bool {
        index % self.count == self.offset
    }

    /// Its part of a list.
    pub fn of_list<T>(self, items: Vec<T>) -> Vec<T> {
        let numbered = items.into_iter().enumerate();
        numbered.filter(|&(index, _)| self.has(index)).map(|(_, item)| item).collect()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let number = |part: &str| part.trim().parse::<usize>().ok();
        match text.split_once('/').and_then(|(k, n)| number(k).zip(number(n))) {
            None => Err("write K/N, such as 2/8 for the second of eight shards".to_owned()),
            Some((_, 0)) => Err("N, the number of shards, must be at least 1".to_owned()),
            Some((k, count)) if (1..=count).contains(&k) => Ok(Shard { offset: k - 1, count }),
            Some((_, count)) => Err(format!("K must be from 1 to {count}")),
        }
    }
}

/// A shard's entries. It reads the whole input, so that headers, goals and line numbers mean what
/// they do in a whole run, and it counts a refused entry like any other.
pub struct ShardReader {
    reader: Reader,
    shard: Shard,
    entries_read: usize,
    /// The shard's next entry, once it has been read.
    next: Option<io::Result<Entry>>,
}

impl ShardReader {
    pub fn new(reader: Reader, shard: Shard) -> ShardReader {
        // A pause can make two entries of one, and all shards must count alike.
        let reader = if shard.count > 1 { reader.ignoring_pauses() } else { reader };
        ShardReader { reader, shard, entries_read: 0, next: None }
    }

    /// Whether there has been any entry, of this shard or another.
    pub fn has_read_any(&self) -> bool {
        self.entries_read > 0
    }

    /// Reads an entry, and keeps it if it is the shard's. `None` at the end of the input.
    fn read_one(&mut self) -> Option<()> {
        let entry = self.reader.next()?;
        // These cut every shard short, so each must report them.
        let ends_input =
            matches!(entry, Err(_) | Ok(Entry { board: Err(ParseError::NotText), .. }));
        self.next = (self.shard.has(self.entries_read) || ends_input).then_some(entry);
        self.entries_read += 1;
        Some(())
    }
}

impl Iterator for ShardReader {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        while self.next.is_none() {
            self.read_one()?;
        }
        self.next.take()
    }
}

impl ItemSource for ShardReader {
    fn is_ready(&mut self) -> bool {
        while self.next.is_none() && self.reader.is_ready() {
            self.read_one();
        }
        self.next.is_some()
    }
}
