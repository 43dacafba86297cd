//! Pairs, where they can go, and garbage.

use std::cmp::Reverse;

use super::{Chain, Color, Field, Puyo};
use crate::{Error, Result};

/// The column where a pair appears.
const START: usize = 2;

/// Two puyos that fall together. The child turns around the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Pair {
    pub axis: Color,
    pub child: Color,
}

/// Where the child is, seen from the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Rotation {
    Up,
    Right,
    Down,
    Left,
}

impl Rotation {
    /// The rotations, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
}

/// The axis's column and the child's side, with both puyos between the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    column: u8,
    rotation: Rotation,
}

impl Placement {
    /// The placement with the axis in `column`.
    ///
    /// # Errors
    /// The axis or the child would be outside the field.
    pub fn new(column: usize, rotation: Rotation) -> Result<Self> {
        match (column, rotation) {
            (Field::WIDTH.., _) => Err(Error::invalid(format!("column {column} is outside 0..6"))),
            (0, Rotation::Left) | (5, Rotation::Right) => {
                Err(Error::invalid("the child would be in the wall"))
            }
            _ => Ok(Self { column: column as u8, rotation }),
        }
    }

    /// The axis's column.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The child's side.
    pub fn rotation(self) -> Rotation {
        self.rotation
    }
}

/// A chain that one or two puyos would set off. Made by [`Field::triggers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trigger {
    /// Where they are dropped.
    pub column: usize,
    /// Their colour.
    pub color: Color,
    /// The fewest that do it, 1 or 2.
    pub count: u32,
    /// What they set off.
    pub chain: Chain,
}

impl Field {
    /// The legal placements: 22 on an open field, or 11 for a pair of one colour, whose mirror
    /// images are left out. A dead field has none. Allocates nothing.
    ///
    /// The axis travels from the third column, cannot enter a column of 13, and must come to rest
    /// within the field; the child may rest one row higher, and is lost. The kicks that the game
    /// needs to climb a column of 12 are taken for granted.
    ///
    /// ```
    /// use gridwright::puyo::{Color, Field, Pair};
    ///
    /// let (mut field, pair) = (Field::default(), Pair { axis: Color::Red, child: Color::Blue });
    /// assert_eq!(field.placements(pair).count(), 22);
    /// let first = field.placements(pair).next().unwrap();
    /// field.drop_pair(pair, first);
    /// assert_eq!(field.to_string(), "B.....\nR.....\n");
    /// ```
    pub fn placements(&self, pair: Pair) -> impl Iterator<Item = Placement> + use<> {
        let mut field = *self;
        field.settle();
        let is_full = |x: &usize| field.height(*x) == Self::HEIGHT;
        let first = (0..START).rfind(is_full).map_or(0, |wall| wall + 1);
        let end = if field.is_dead() {
            first
        } else {
            (START..Self::WIDTH).find(is_full).unwrap_or(Self::WIDTH)
        };
        let is_mixed = pair.axis != pair.child;
        (first..end).flat_map(move |x| {
            let is_legal = move |rotation: &Rotation| match rotation {
                Rotation::Up => true,
                Rotation::Right => x + 1 < Self::WIDTH,
                Rotation::Down => is_mixed && field.height(x) + 2 <= Self::HEIGHT,
                Rotation::Left => x > 0 && (is_mixed || x == first),
            };
            Rotation::ALL
                .into_iter()
                .filter(is_legal)
                .map(move |rotation| Placement { column: x as u8, rotation })
        })
    }

    /// Drops a pair, legal or not, and pops nothing. Returns false if a puyo had no room and was
    /// lost.
    #[inline]
    pub fn drop_pair(&mut self, pair: Pair, placement: Placement) -> bool {
        let Pair { axis, child } = pair;
        let x = placement.column();
        let [first, second] = match placement.rotation {
            Rotation::Up => [(x, axis), (x, child)],
            Rotation::Right => [(x, axis), (x + 1, child)],
            Rotation::Down => [(x, child), (x, axis)],
            Rotation::Left => [(x, axis), (x - 1, child)],
        };
        self.drop_puyo(first.0, first.1) & self.drop_puyo(second.0, second.1)
    }

    /// Drops garbage as whole rows, and the rest in different columns that `seed` picks. Returns
    /// false if some had no room and was lost. The game drops at most 30 in a turn.
    ///
    /// [`Field::drop_puyo`] drops garbage in a column of your choice.
    pub fn drop_garbage(&mut self, count: usize, seed: u64) -> bool {
        let mut columns = [0, 1, 2, 3, 4, 5];
        let mut rng = fastrand::Rng::with_seed(seed);
        (1..6).for_each(|i| columns.swap(i, rng.u8(..=i as u8).into()));
        let drops = columns.into_iter().cycle().take(count.min(Self::WIDTH * (Self::HEIGHT + 1)));
        drops.fold(true, |kept, column| self.drop_puyo(column, Puyo::Garbage) & kept)
    }

    /// Every chain that one or two puyos of a colour, dropped in one column, would set off once
    /// the field is at rest. Highest score first, then by column, then in the order RGBYP.
    pub fn triggers(&self) -> Vec<Trigger> {
        let mut at_rest = *self;
        let mut triggers = Vec::new();
        at_rest.simulate_unscored();
        for (column, color) in (0..Self::WIDTH).flat_map(|x| Color::ALL.map(|color| (x, color))) {
            let mut field = at_rest;
            triggers.extend((1..=2).find_map(|count| {
                field.drop_puyo(column, color);
                let chain = field.simulate();
                (chain.chains > 0).then_some(Trigger { column, color, count, chain })
            }));
        }
        triggers.sort_by_key(|trigger| Reverse(trigger.chain.score));
        triggers
    }
}
