//! The inputs that an engine solves, as it holds them. They may lie far past the judge's limits.

use std::io::Write;

use super::explain::{self, Step};
use super::scope::Scope;
use crate::base::text::Text;
use crate::engines::cascade::Board;
use crate::engines::mask::{Mask, Rect};
use crate::engines::queens::{self, Puzzle};
use crate::judge::format::grid::Grid;
use crate::judge::format::{Data, Record};
use crate::notation::{board, numbers};
use crate::{Note, Result, boxes};

/// The symbol of each value of a cell in turn. A mask has the blocked one first.
const PUYOS: &str = ".RGBPY";
pub const BITS: &str = "01";
/// The numbers 0 and 1, where the others are characters.
pub const NUMBERS: &str = "\0\x01";
const TREES: &str = "*.";
pub const PUYO_GROUP: usize = 4;

pub enum Instance {
    Mooyo(Board),
    Puyo(Board),
    /// With the judge's symbols, and what its reader had to guess.
    Square(Mask, &'static str, Vec<Note>),
    Rectangle(Mask),
    Placement(u32),
    Count(u32),
    /// N, and the rows and columns of the given queens.
    Completion(u32, Vec<(u32, u32)>),
}

impl Instance {
    pub fn mooyo(text: &Text) -> Result<Self> {
        board::read_mooyo(text).map(Self::Mooyo)
    }

    pub fn puyo(text: &Text) -> Result<Self> {
        // On a command line, slashes separate the rows.
        let rows = text.as_str().replace('/', "\n").into();
        board::read_bare(&rows, PUYOS, PUYO_GROUP).map(Self::Puyo)
    }

    pub fn square_in_any_grid(text: &Text) -> Result<Self> {
        let (mask, guesses) = boxes::read_text(text)?;
        Ok(Self::Square(mask, NUMBERS, guesses))
    }

    pub fn square_in_digits(text: &Text) -> Result<Self> {
        Ok(Self::Square(board::read_mask(text, BITS)?, BITS, Vec::new()))
    }

    pub fn rectangle(text: &Text) -> Result<Self> {
        board::read_mask(text, TREES).map(Self::Rectangle)
    }

    pub fn placement(text: &Text) -> Result<Self> {
        read_size_alone(text, queens::MAX_N).map(Self::Placement)
    }

    pub fn count(text: &Text) -> Result<Self> {
        read_size_alone(text, queens::MAX_COUNT_N).map(Self::Count)
    }

    pub fn completion(text: &Text) -> Result<Self> {
        let mut words = text.as_str().split_whitespace();
        let n = read_size(text, words.next(), queens::MAX_N)?;
        let mut given = Vec::new();
        for row in 0..n {
            let word = words.next();
            let column = text.number(word, &format!("the column in row {} of {n}", row + 1))?;
            if column > n.into() {
                let cause = format!("column {column} is off a board of size {n}");
                return Err(text.error(word.unwrap_or_default(), cause));
            }
            given.extend((column as u32).checked_sub(1).map(|column| (row, column)));
        }
        text.expect_end(words.next(), &format!("the {n} columns announced"))?;
        Ok(Self::Completion(n, given))
    }

    /// In the parts of its problem's format, whose sizes it may pass.
    pub fn record(&self) -> Record {
        let cells = |board: &Board, symbols: &str| {
            let code = |cell| board::symbol(symbols, cell) as i64;
            let values = board.to_bytes().into_iter().map(code).collect();
            Data::Table(Grid { rows: board.height(), columns: board.width(), values })
        };
        let sizes_and_cells = |mask: &Mask, symbols: &str| {
            let codes = [0, 1].map(|cell| board::symbol(symbols, cell) as i64);
            let code = |(y, x)| codes[usize::from(mask.is_free(x, y))];
            let grid = Grid::from_fn(mask.height(), mask.width(), code);
            vec![Data::Line(vec![grid.rows as i64, grid.columns as i64]), Data::Table(grid)]
        };
        Record(match self {
            Self::Mooyo(board) => {
                let k = board.k().try_into().unwrap_or(i64::MAX);
                vec![Data::Line(vec![board.height() as i64, k]), cells(board, board::DIGITS)]
            }
            Self::Puyo(board) => vec![cells(board, PUYOS)],
            Self::Square(mask, symbols, _) => sizes_and_cells(mask, symbols),
            Self::Rectangle(mask) => sizes_and_cells(mask, TREES),
            &Self::Placement(n) | &Self::Count(n) => vec![Data::Line(vec![n.into()])],
            &Self::Completion(n, ref given) => {
                let mut columns = Grid::from_fn(1, n as usize, |_| 0);
                for &(row, column) in given {
                    columns.values[row as usize] = i64::from(column) + 1;
                }
                vec![Data::Line(vec![n.into()]), Data::Table(columns)]
            }
        })
    }

    pub fn guesses(&self) -> &[Note] {
        if let Self::Square(.., guesses) = self { guesses } else { &[] }
    }

    /// Whatever its size.
    pub fn scope(&self) -> Scope {
        match self {
            Self::Mooyo(board) | Self::Puyo(board) if !board.is_settled() => {
                Scope::Illegal("some cells float; they get one chance to pop before they fall")
            }
            Self::Placement(2 | 3) => Scope::Unsolvable("there is no solution for N = 2 or N = 3"),
            Self::Completion(n, given)
                if matches!(puzzle(*n, given).and_then(|it| it.conflict()), Ok(Some(_))) =>
            {
                Scope::Illegal("two of the given queens attack each other")
            }
            _ => Scope::Judge,
        }
    }

    pub fn solve(self, out: &mut dyn Write) -> Result<()> {
        let area = |best: Option<Rect>| best.map_or(0, |best| best.area());
        match self {
            Self::Mooyo(mut board) => {
                board.run();
                out.write_all(board::rows(&board, board::DIGITS).as_bytes())?;
            }
            Self::Puyo(mut board) => writeln!(out, "{}", board.run().rounds)?,
            Self::Square(mask, ..) => writeln!(out, "{}", area(mask.largest_square()))?,
            Self::Rectangle(mask) => writeln!(out, "{}", area(mask.largest_rectangle()))?,
            Self::Count(n) => writeln!(out, "{}", queens::count(n)?)?,
            Self::Placement(n) => {
                if let Some(columns) = queens::place(n)? {
                    write_columns(out, columns, b'\n')?;
                }
            }
            Self::Completion(n, given) => match puzzle(n, &given)?.solve()? {
                Some(columns) => write_columns(out, columns.into_iter(), b' ')?,
                None => writeln!(out, "-1")?,
            },
        }
        Ok(())
    }

    pub fn explain(self) -> Result<Vec<Step>> {
        match self {
            Self::Mooyo(board) => Ok(explain::cascade(board, ".123456789")),
            Self::Puyo(board) => Ok(explain::cascade(board, PUYOS)),
            Self::Square(mask, ..) => explain::square(&mask),
            Self::Rectangle(mask) => explain::rectangle(&mask),
            Self::Placement(n) => explain::construction(n),
            Self::Count(n) => explain::count(n),
            Self::Completion(n, given) => {
                Ok(explain::completion(n, &given, puzzle(n, &given)?.solve()?))
            }
        }
    }
}

fn puzzle(n: u32, given: &[(u32, u32)]) -> Result<Puzzle> {
    let mut puzzle = Puzzle::new(n)?;
    for &(row, column) in given {
        puzzle.place(row, column)?;
    }
    Ok(puzzle)
}

fn read_size(text: &Text, word: Option<&str>, max: u32) -> Result<u32> {
    let n = text.number(word, "N")?;
    queens::size(n, max).map_err(|error| text.locate(word.unwrap_or_default(), error))
}

fn read_size_alone(text: &Text, max: u32) -> Result<u32> {
    let mut words = text.as_str().split_whitespace();
    let n = read_size(text, words.next(), max)?;
    text.expect_end(words.next(), "N")?;
    Ok(n)
}

fn write_columns(
    out: &mut dyn Write,
    columns: impl Iterator<Item = u32>,
    separator: u8,
) -> Result<()> {
    numbers::write_joined(out, columns.map(|column| column + 1), separator)?;
    Ok(writeln!(out)?)
}
