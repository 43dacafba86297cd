//! A field and the moves that a link records on it.

use crate::puyo::{Chain, Field, Nuisance, Pair, Placement, Puyo};

/// A field and the moves played on it, read from text or from a link.
///
/// Text is rows of six, top first: a row a line, split by `/`, or run together. The cells are
/// `RGBYP` in either case, `O` or `@` for garbage, and `.`, `0` or a space for nothing. Links are
/// those of the [`Site`](crate::puyo::Site)s, and are decoded offline. An error names the line and column.
///
/// ```
/// use gridwright::puyo::{Replay, Site};
///
/// // Two green pairs, upright, in the first two columns.
/// let replay: Replay = "https://www.puyop.com/s/_686g".parse()?;
/// let turn = replay.play().last().unwrap();
/// assert_eq!((turn.move_number, turn.chain.score, turn.chain.all_clear), (2, 40, true));
/// assert_eq!(turn.before.to_string(), "GG....\nGG....\n");
/// assert_eq!(replay.to_link(Site::Ips), "https://ips.karou.jp/simu/pe.html?_e0e2");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replay {
    field: Field,
    pub(super) moves: Vec<Move>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Move {
    Pair(Pair, Placement),
    /// Whole rows, and one more puyo in each column of the mask `extra`, where 32 is the first.
    Garbage {
        rows: u8,
        extra: u8,
    },
}

/// What a move led to. Made by [`Replay::play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// How many moves have been played: 0 for the starting field's own result.
    pub move_number: usize,
    /// The field after the move and before its chain.
    pub before: Field,
    /// The chain that the move set off, which may have no steps.
    pub chain: Chain,
    /// The nuisance puyos sent, with what earlier chains carried over.
    pub nuisance: u32,
    /// The field after the chain.
    pub after: Field,
    /// How many puyos so far came to rest above the 13th row, and were discarded.
    pub discarded: usize,
}

impl Replay {
    /// The field before any move.
    pub fn field(&self) -> Field {
        self.field
    }

    /// What the reader left out, as sentences for a person: a 14th row, a puzzle's goal, or the
    /// moves from one that is not yet placed.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Plays the moves as written, even behind a full column or after death, and gives a result
    /// for each that sets off a chain and for the last. A chain that stands ready in the field is
    /// move 0, and so is the one result of a replay without moves.
    pub fn play(&self) -> impl Iterator<Item = Turn> {
        let mut field = self.field;
        let mut carried = Nuisance::default();
        let mut discarded = 0;
        let moves = std::iter::once(None).chain(self.moves.iter().map(Some));
        moves.enumerate().filter_map(move |(number, played)| {
            discarded += played.map_or(0, |played| played.drop_on(&mut field));
            let before = field;
            let chain = field.simulate();
            let nuisance = carried.send(chain);
            let turn =
                Turn { move_number: number, before, chain, nuisance, after: field, discarded };
            (chain.chains > 0 || number == self.moves.len()).then_some(turn)
        })
    }

    pub(crate) fn move_count(&self) -> usize {
        self.moves.len()
    }
}

impl From<Field> for Replay {
    fn from(field: Field) -> Self {
        Self { field, moves: Vec::new(), notes: Vec::new() }
    }
}

impl Move {
    /// Returns how many puyos found no room.
    fn drop_on(self, field: &mut Field) -> usize {
        match self {
            Self::Pair(pair, placement) => {
                let with_both = field.count() + 2;
                field.drop_pair(pair, placement);
                with_both - field.count()
            }
            Self::Garbage { rows, extra } => {
                let depth = |column: usize| rows + (extra >> (Field::WIDTH - 1 - column)) % 2;
                let drops = (0..Field::WIDTH).flat_map(|x| std::iter::repeat_n(x, depth(x).into()));
                drops.filter(|&column| !field.drop_puyo(column, Puyo::Garbage)).count()
            }
        }
    }
}
