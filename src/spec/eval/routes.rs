//! Where one can get to: along edges, up a list of parents, and through a grid. The predicates and
//! their repairs both start from these.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::functions::Flaw;
use super::{Element, Fault, Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::Expr;

/// The vertices that can be reached from `start`, nearest first, each with the edge that led to it.
pub fn reached<'a>(
    [from, to]: [&'a [Int]; 2],
    start: &'a Int,
    is_directed: bool,
) -> Vec<(&'a Int, Option<usize>)> {
    // Each vertex has a linked list of the ends at it. End `2e` leads along edge `e`, and `2e + 1` back.
    let (mut last_end, mut end_before) = (FxHashMap::default(), vec![None; 2 * from.len()]);
    for end in (0..2 * from.len()).step_by(1 + usize::from(is_directed)) {
        end_before[end] = last_end.insert(&[from, to][end % 2][end / 2], end);
    }
    let (mut order, mut next) = (vec![(start, None)], 0);
    let mut seen = rustc_hash::FxHashSet::from_iter([start]);
    while let Some(&(vertex, _)) = order.get(next) {
        let ends = std::iter::successors(last_end.get(vertex).copied(), |&end| end_before[end]);
        let steps = ends.map(|end| (&[to, from][end % 2][end / 2], Some(end / 2)));
        order.extend(steps.filter(|(other, _)| seen.insert(other)));
        next += 1;
    }
    order
}

/// A list of the parents of the vertices up to `last`. Its root is the vertex before those listed,
/// or the one whose parent is the mark.
pub struct Parents<'a> {
    pub list: &'a [Int],
    /// The vertex whose parent comes first.
    pub first: Int,
    pub mark: Option<Int>,
}

impl<'a> Parents<'a> {
    pub fn new(list: &'a [Int], last: &Int, mark: Option<Int>) -> Self {
        let first = last - &Int::from(list.len()) + 1;
        Self { list, first, mark }
    }

    /// The root's place in the list, if it is listed.
    pub fn root(&self) -> Option<usize> {
        self.list
            .iter()
            .position(|parent| Some(parent) == self.mark.as_ref())
    }

    /// The places at which a new parent would make the whole a tree: one on each cycle, and each
    /// that names no vertex.
    pub fn faults(&self) -> Vec<usize> {
        let (root, above) = (self.root(), &self.first - 1);
        let (mut walks, mut faults) = (vec![usize::MAX; self.list.len()], Vec::new());
        for start in 0..self.list.len() {
            let mut place = start;
            while walks[place] == usize::MAX {
                walks[place] = start;
                let parent = &self.list[place];
                let next = Some(parent.above(&self.first))
                    .filter(|&it| *parent > above && it < walks.len());
                match next {
                    _ if Some(place) == root || self.mark.is_none() && *parent == above => break,
                    Some(next) if walks[next] != start && Some(parent) != self.mark.as_ref() => {
                        place = next
                    }
                    _ => faults.push(place),
                }
            }
        }
        faults
    }

    pub(super) fn flaw(&self) -> Option<Flaw> {
        match self.mark.is_some() && self.root().is_none() {
            true => Flaw::of_the_whole("no vertex is the root", false),
            false => Flaw::at(
                self.faults().first().copied(),
                "this does not lead to the root",
            ),
        }
    }
}

/// The cells of a grid, row by row, with what a predicate says of them.
pub struct Maze {
    pub width: usize,
    /// Letters as their codes.
    pub cells: Vec<Int>,
    pub open: Vec<Int>,
    /// The start and the goal. Without them, all open cells must hang together.
    pub ends: Vec<End>,
}

pub enum End {
    /// Any cell that holds this. Such a cell is open.
    Holding(Int),
    At(usize),
}

fn codes(value: &Value, out: &mut Vec<Int>) {
    value.for_each_leaf(&mut |leaf| out.extend_from_slice(&leaf.keys()));
}

impl Maze {
    /// From the grid, what is open, and perhaps the two ends.
    pub fn new(scope: Scope, arguments: &[Expr]) -> Result<Maze, Fault> {
        let (grid, mut cells, mut open) = (scope.value(&arguments[0])?, Vec::new(), Vec::new());
        let width = grid.get(0).map_or(0, |row| row.len());
        for row in (0..grid.len()).filter_map(|row| grid.get(row)) {
            let before = cells.len();
            codes(&row, &mut cells);
            (cells.len() - before == width)
                .then_some(())
                .ok_or(Fault::Lengths)?;
        }
        scope.take_steps(cells.len())?;
        codes(&scope.value(&arguments[1])?, &mut open);
        let end = |end: &Expr| match scope.element(end)? {
            Element::Tuple(place) => {
                let [row, column] =
                    [0, 1].map(|it| place[it].value().as_number().clamped().wrapping_sub(1));
                (row < grid.len() && column < width)
                    .then(|| End::At(row * width + column))
                    .ok_or(Fault::Index)
            }
            single => single
                .value()
                .keys()
                .first()
                .cloned()
                .map(End::Holding)
                .ok_or(Fault::Empty),
        };
        let ends = arguments[2..].iter().map(end).collect::<Result<_, _>>()?;
        Ok(Maze {
            width,
            cells,
            open,
            ends,
        })
    }

    pub fn is_open(&self, cell: usize) -> bool {
        let holds = |end: &End| matches!(end, End::Holding(it) if *it == self.cells[cell]);
        self.open.contains(&self.cells[cell]) || self.ends.iter().any(holds)
    }

    pub fn places(&self, end: &End) -> Vec<usize> {
        match end {
            End::Holding(code) => (0..self.cells.len())
                .filter(|&it| self.cells[it] == *code)
                .collect(),
            End::At(cell) => vec![*cell],
        }
    }

    /// The walls that must be opened for the predicate to hold, which are few. `None` if an end is missing.
    pub fn walls_in_the_way(&self) -> Option<Vec<usize>> {
        let (starts, goals) = match &self.ends[..] {
            [start, goal] => (self.places(start), self.places(goal)),
            _ => {
                let open: Vec<usize> = (0..self.cells.len())
                    .filter(|&it| self.is_open(it))
                    .collect();
                (open.iter().copied().take(1).collect(), open)
            }
        };
        // Breadth first, where a step onto an open cell is free. A cell's cost does not depend on
        // the way into it, so the first way found is a cheapest.
        const UNSEEN: u32 = u32::MAX;
        let (mut came_from, mut order) = (
            vec![UNSEEN; self.cells.len()],
            vec![UNSEEN; self.cells.len()],
        );
        let mut waiting = VecDeque::new();
        let mut enter = |waiting: &mut VecDeque<usize>, cell: usize, from: usize| {
            if came_from[cell] == UNSEEN {
                came_from[cell] = from as u32;
                if self.is_open(cell) {
                    waiting.push_front(cell)
                } else {
                    waiting.push_back(cell)
                }
            }
        };
        starts
            .iter()
            .for_each(|&start| enter(&mut waiting, start, start));
        let mut turn = 0;
        while let Some(cell) = waiting.pop_front() {
            (order[cell], turn) = (turn, turn + 1);
            let beside = [
                cell.checked_sub(self.width),
                (cell % self.width > 0).then(|| cell - 1),
                ((cell + 1) % self.width > 0).then_some(cell + 1),
                Some(cell + self.width).filter(|&below| below < self.cells.len()),
            ];
            beside
                .into_iter()
                .flatten()
                .for_each(|next| enter(&mut waiting, next, cell));
        }
        let goals = match self.ends.is_empty() {
            true => goals,
            false => vec![
                goals
                    .into_iter()
                    .min_by_key(|&it| order[it])
                    .filter(|_| !starts.is_empty())?,
            ],
        };
        let mut walls = Vec::new();
        for mut cell in goals {
            while came_from[cell] != UNSEEN {
                walls.extend((!self.is_open(cell)).then_some(cell));
                cell = std::mem::replace(&mut came_from[cell], UNSEEN) as usize;
            }
        }
        Some(walls)
    }

    pub(super) fn flaw(&self) -> Option<Flaw> {
        let reason = match self.walls_in_the_way() {
            None => "the start or the goal is missing",
            Some(walls) if walls.is_empty() => return None,
            _ if self.ends.is_empty() => "the cells fall into several regions",
            _ => "there is no way to the goal",
        };
        Flaw::of_the_whole(reason, false)
    }
}
