//! That there is a way through a grid.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Editor};
use crate::spec::eval::{End, Maze, Value};
use crate::spec::int::Int;
use crate::spec::model::*;

/// `reachable(grid, …)` and `connected(grid, …)`, with their arguments.
#[derive(Debug)]
pub struct Passage(Vec<Expr>);

impl Guarantee for Passage {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        match test {
            Expr::Call(Function::Maze, arguments) => Some(Self(arguments.clone())),
            _ => None,
        }
    }

    fn add_facts(&self, _: &Spec, _: ConditionId, analysis: &mut Analysis) {
        analysis.has_maze = true;
    }

    /// Puts in an end that is missing, and opens the walls in the way.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let cells = Cells::of(&self.0[0])?;
        editor.claim_rows(&cells)?;
        let mut maze = Maze::new(editor.scope(), &self.0)
            .ok()
            .filter(|it| !it.cells.is_empty())?;
        let mut changed = Vec::new();
        for index in 0..maze.ends.len() {
            if let End::Holding(code) = &maze.ends[index]
                && !maze.cells.contains(code)
            {
                let taken = maze.places(&maze.ends[1 - index]);
                let place = editor.manner.below(maze.cells.len());
                let place = (place + usize::from(taken.contains(&place))) % maze.cells.len();
                maze.cells[place] = code.clone();
                changed.push(place);
            }
        }
        for wall in maze.walls_in_the_way()? {
            maze.cells[wall] = maze.open.first()?.clone();
            changed.push(wall);
        }
        store(editor, &cells, &maze, changed)
    }

    /// A path winds through the whole grid. Otherwise the walls are scattered, and few enough that
    /// most cells hang together.
    fn redraw(&self, editor: &mut Editor, is_path: bool) -> Option<()> {
        let cells = Cells::of(&self.0[0])?;
        editor.claim_rows(&cells)?;
        let mut maze = Maze::new(editor.scope(), &self.0).ok()?;
        let (len, width, open) = (maze.cells.len(), maze.width, maze.open.first()?.clone());
        let wall = maze.cells[(0..len).find(|&it| !maze.is_open(it))?].clone();
        for cell in 0..len {
            let (row, column) = (cell / width, cell % width);
            let is_open = match is_path {
                true => row % 2 == 0 || column == if row % 4 == 1 { width - 1 } else { 0 },
                false => editor.manner.below(4) > 0,
            };
            maze.cells[cell] = if is_open { &open } else { &wall }.clone();
        }
        let last_row = len / width - 1;
        let last = last_row * width + if last_row % 4 < 2 { width - 1 } else { 0 };
        for (end, place) in maze.ends.iter().zip([0, last]) {
            if let End::Holding(code) = end {
                maze.cells[place] = code.clone();
            }
        }
        store(editor, &cells, &maze, (0..len).collect())
    }
}

/// Writes the changed cells of the maze into the input.
fn store(editor: &mut Editor, cells: &Cells, maze: &Maze, changed: Vec<usize>) -> Option<()> {
    let (field, rows) = (cells.field, cells.rows(editor.scope())?);
    // A text holds a whole row of the grid, or one cell.
    let each = maze.cells.len() / rows.len();
    let mut changed: Vec<usize> = changed.into_iter().map(|cell| cell / each).collect();
    changed.sort_unstable();
    changed.dedup();
    let letter = |code: &Int| char::from_u32(code.clamped() as u32);
    changed.into_iter().try_for_each(|row| {
        let codes = &maze.cells[row * each..][..each];
        let value: Value = match editor.spec.fields[field].pattern() {
            Some(_) => codes.iter().map(letter).collect::<Option<Vec<_>>>()?.into(),
            None => codes[0].clone().into(),
        };
        editor.set_at(field, rows.start + row, value)
    })
}
