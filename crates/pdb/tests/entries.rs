//! Tables, entry by entry, against a search that shares no code with the builder or the indexing.

use std::collections::{HashMap, VecDeque};

use fifteen_pdb::{Builder, Distances, Pattern, Table, View, Walk};
use fifteen_puzzle::{Board, Goal, Problem, Size};

/// The cells of the pattern's tiles, then the blank's.
type State = Vec<usize>;

fn pattern(width: usize, height: usize, tiles: &[usize], blank: usize, all_moves: bool) -> Pattern {
    Pattern {
        size: Size::new(width, height).unwrap(),
        tiles: tiles.iter().map(|cell| 1 << cell).sum(),
        blank,
        all_moves,
    }
}

fn goal_state(pattern: &Pattern) -> State {
    (0..32).filter(|cell| pattern.tiles >> cell & 1 == 1).chain([pattern.blank]).collect()
}

/// Breadth-first search where moving a tile outside the pattern costs `other_cost`.
fn naive(pattern: &Pattern, other_cost: u8) -> HashMap<State, u8> {
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(goal_state(pattern), 0)]));
    while let Some((state, distance)) = queue.pop_front() {
        if distances.contains_key(&state) {
            continue;
        }
        let blank = state.len() - 1;
        for (_, target) in pattern.size.steps(state[blank]) {
            let (mut next, tile) = (state.clone(), state.iter().position(|&cell| cell == target));
            next[tile.unwrap_or(blank)] = state[blank];
            next[blank] = target;
            match tile.map_or(other_cost, |_| 1) {
                0 => queue.push_front((next, distance)),
                _ => queue.push_back((next, distance + 1)),
            }
        }
        distances.insert(state, distance);
    }
    distances
}

/// The table's additive distance and, if it has one, its all-moves distance.
fn look_up(table: &Table, pattern: &Pattern, state: &State) -> (u8, Option<u8>) {
    let (size, homes) = (pattern.size, goal_state(pattern));
    let number = |home: usize| {
        if home == pattern.blank { 0 } else { (home + usize::from(home < pattern.blank)) as u8 }
    };
    let mut others = (0..size.cells()).filter(|home| !homes.contains(home));
    let home_on = |cell| {
        state
            .iter()
            .position(|&at| at == cell)
            .map_or_else(|| others.next().unwrap(), |tile| homes[tile])
    };
    let mut tiles: Vec<u8> = (0..size.cells()).map(home_on).map(number).collect();
    let goal =
        Goal::Board(Board::new(size, Vec::from_iter((0..size.cells()).map(number))).unwrap());
    let problem =
        Problem::new(Board::new(size, tiles.clone()).unwrap(), &goal).unwrap_or_else(|_| {
            let free: Vec<_> = (0..size.cells()).filter(|cell| !state.contains(cell)).collect();
            tiles.swap(free[0], free[1]);
            Problem::new(Board::new(size, tiles).unwrap(), &goal).unwrap()
        });
    let position = problem.position();
    let placement = View::identity(*pattern).placement(&position);
    let Distances { additive, all_moves } =
        Walk::alone(table, placement, position.blank()).unwrap();
    (additive as u8, all_moves.map(|distance| distance as u8))
}

fn assert_entries(pattern: Pattern) {
    let builder = Builder::new(&pattern);
    let mut bytes = vec![0; builder.buffer_bytes()];
    assert!(builder.run(&mut bytes, &mut vec![0; builder.buffer_bytes()], &|_, _| true));
    let table = Table::new(&pattern, builder.rows(), bytes.into());
    let all_moves = pattern.all_moves.then(|| naive(&pattern, 1));
    for (state, additive) in naive(&pattern, 0) {
        let expected = (additive, all_moves.as_ref().map(|distances| distances[&state]));
        assert_eq!(look_up(&table, &pattern, &state), expected, "{pattern} at {state:?}");
    }
}

#[test]
fn few_tiles_on_4x4() {
    assert_entries(pattern(4, 4, &[9], 0, false));
    assert_entries(pattern(4, 4, &[1, 4], 0, true));
    assert_entries(pattern(4, 4, &[1, 4, 5], 0, true));
    assert_entries(pattern(4, 4, &[3, 6, 12], 5, true));
}

#[test]
fn more_tiles_than_one_word_of_orders() {
    assert_entries(pattern(3, 3, &[1, 2, 3, 5], 4, true));
    assert_entries(pattern(3, 3, &[1, 3, 4, 5, 8], 0, true));
    assert_entries(pattern(4, 2, &[0, 1, 2, 4, 5], 7, true));
    assert_entries(pattern(3, 3, &[1, 2, 3, 4, 5, 6], 0, false));
}

#[test]
fn all_the_tiles_of_a_board() {
    assert_entries(pattern(2, 4, &[1, 2, 3, 4, 5, 6, 7], 0, false));
    assert_entries(pattern(3, 3, &[1, 2, 3, 4, 5, 6, 7, 8], 0, false));
}

#[test]
fn the_largest_board() {
    assert_entries(pattern(5, 5, &[19, 23], 24, false));
}
