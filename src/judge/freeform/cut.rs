//! Takes indices out of a count, and so out of all that it seems to count or to number.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::layout::{Bounds, Count, Layout, Lines, Place, cells, number};

/// Up to this many words, each place in a line has a meaning of its own.
const MAX_ENTRY_WORDS: usize = 4;
/// Above this count, clamping would change most indices.
const MAX_CLAMPED: usize = 8;

/// One guess at what follows from a count.
#[derive(Clone)]
pub struct Reading {
    count: usize,
    /// Those of its lists that lose entries.
    lists: Range<usize>,
    /// The lines that lose cells, if they have as many as it counts.
    rows: Range<usize>,
    indices: Indices,
}

/// What becomes of the numbers that may be indices, from 1 to the count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Indices {
    Stay,
    /// One that goes becomes the one before it.
    Slide,
    /// One that goes merges with a vertex beside it, so that a tree stays a tree.
    Merge,
    /// Only those above the new count move, since a small one may be the kind of a query.
    Clamp,
}

impl Layout<'_> {
    /// Every reading, and its count. For each count the boldest come first.
    pub fn readings(&self) -> Vec<(Reading, usize)> {
        let mut readings = Vec::new();
        for (index, count) in self.counts.iter().enumerate() {
            let exact = count.lists.iter().filter(|it| it.len() > count.value).count();
            let each = (0..count.lists.len()).map(|list| list..list + 1);
            let lists = (exact > 1).then_some(0..exact).into_iter().chain(each).chain(Some(0..0));
            let runs = count.run.iter().flat_map(|run| [run.start..self.lines.len(), run.clone()]);
            let mut runs: Vec<_> = runs.chain(Some(0..0)).collect();
            runs.dedup();
            for (lists, rows) in lists.flat_map(|it| runs.iter().map(move |run| (it.clone(), run)))
            {
                for indices in [Indices::Stay, Indices::Slide, Indices::Merge, Indices::Clamp] {
                    let is_useful = match indices {
                        Indices::Stay => !lists.is_empty() || !rows.is_empty(),
                        Indices::Slide => count.place.is_some(),
                        Indices::Clamp => count.place.is_some() && count.value <= MAX_CLAMPED,
                        Indices::Merge => count.place.is_some() && lists.end <= exact,
                    };
                    let (lists, rows) = (lists.clone(), rows.clone());
                    let reading = Reading { count: index, lists, rows, indices };
                    readings.extend(is_useful.then_some((reading, count.value)));
                }
            }
        }
        readings
    }

    pub fn cut(&self, reading: &Reading, gone: Range<usize>) -> Option<Lines<'_>> {
        let count = &self.counts[reading.count];
        let mut lines = self.lines.clone();
        let mut dropped = vec![false; lines.len()];
        if reading.indices != Indices::Stay {
            for line in self.renumber(count, &gone, reading.indices, &mut lines)? {
                // An edge may belong to the count's own tree, or to another count.
                let holds = |list: &Bounds| (list[0]..list[list.len() - 1]).contains(&line);
                let owns = |it: &&Count| it.lists.iter().any(|l| l.len() > it.value && holds(l));
                let others = self.counts.iter().filter(|it| it.place != count.place);
                let owner = others.filter(owns).find_map(|it| it.place);
                if let Some(place) = owner {
                    lower(&mut lines, place, 1)?;
                }
                dropped[line] = owner.is_some() || count.lists.iter().any(holds);
            }
        }
        // Where there is one cell for each gap, the last index takes the gap before it.
        let is_gone = |index: usize, len: usize| match len / count.value {
            0 if gone.end == count.value => gone.contains(&(index + 1)),
            step => gone.contains(&(index / step.max(1))),
        };
        for line in reading.rows.clone() {
            let first = count.place.filter(|it| it.0 == line).map_or(0, |(_, word)| word + 1);
            let len = cells(&lines[line]) - first;
            if count.fits(len) {
                let stays = |cell: usize| cell < first || !is_gone(cell - first, len);
                let words = Vec::from_iter((0..lines[line].len()).map(|word| (line, word)));
                close_up(&self.lines, &mut lines, &words, stays);
                lines[line] = kept(&lines[line], stays);
            }
        }
        for list in &count.lists[reading.lists.clone()] {
            let len = list.len() - 1;
            for entry in (0..len).filter(|&entry| is_gone(entry, len)) {
                dropped[list[entry]..list[entry + 1]].fill(true);
            }
            for word in 0..MAX_ENTRY_WORDS {
                let column = Vec::from_iter(list[..len].iter().map(|&line| (line, word)));
                close_up(&self.lines, &mut lines, &column, |entry| !is_gone(entry, len));
            }
        }
        count.place.map_or(Some(()), |place| lower(&mut lines, place, gone.len()))?;
        Some(lines.into_iter().zip(dropped).filter(|it| !it.1).map(|it| it.0).collect())
    }

    /// Gives the lines that merging has made loops, or copies of other edges.
    fn renumber(
        &self,
        count: &Count,
        gone: &Range<usize>,
        how: Indices,
        lines: &mut Lines,
    ) -> Option<Vec<usize>> {
        let (n, merges) = (count.value, how == Indices::Merge);
        // That is what comes of taking the last indices.
        let gone = &if how == Indices::Clamp { n - gone.len()..n } else { gone.clone() };
        let places = self.indices(count)?;
        let values = || places.iter().flat_map(|&place| self.size(place));
        let base = usize::from(values().all(|it| it > 0) || values().any(|it| it == n));
        let index = |place| self.size(place)?.checked_sub(base).filter(|&index| index < n);
        let pairs = places.windows(2).filter(|it| it[1] == (it[0].0, 1) && it[0].1 == 0);
        let pairs = pairs.filter(|it| merges && self.lines[it[0].0].len() <= MAX_ENTRY_WORDS);
        let pairs: Vec<_> =
            pairs.filter_map(|it| Some((it[0].0, [index(it[0])?, index(it[1])?]))).collect();
        let is_tree = count.lists.iter().any(|list| list.len() == n);
        let edges = pairs.iter().take(if is_tree { n - 1 } else { usize::MAX });
        let heirs = heirs(n, gone, edges.map(|&(_, ends)| ends));
        for &(line, word) in &places {
            if let Some(index) = index((line, word)) {
                lines[line][word] = (heirs[index] + base).to_string().into();
            }
        }
        // Some problems want the lesser end first.
        if pairs.iter().all(|(_, [a, b])| a <= b) {
            let turned = pairs.iter().filter(|&&(_, [a, b])| heirs[a] > heirs[b]);
            turned.for_each(|&(line, _)| lines[line].swap(0, 1));
        }
        let joined = |[a, b]: [usize; 2]| (heirs[a].min(heirs[b]), heirs[a].max(heirs[b]));
        let (moved, others): (Vec<_>, Vec<_>) =
            pairs.iter().partition(|(_, ends)| ends.iter().any(|end| gone.contains(end)));
        let mut seen: HashSet<_> = others.iter().map(|&(_, ends)| joined(ends)).collect();
        let mut is_spare = |(a, b)| a == b || !seen.insert((a, b));
        let spare = moved.iter().filter(|(_, ends)| is_spare(joined(*ends))).map(|it| it.0);
        (!merges || !pairs.is_empty()).then(|| spare.collect())
    }

    /// The words from the count's line on whose whole column could be indices, or -1 for none.
    fn indices(&self, count: &Count) -> Option<Vec<Place>> {
        let (header, _) = count.place?;
        let tree = count.lists.iter().find(|list| list.len() == count.value);
        let is_edge = |line| tree.is_some_and(|it| (it[0]..it[it.len() - 1]).contains(&line));
        let is_free = |&place: &Place| {
            place.0 >= header
                && Some(place) != count.place
                && (is_edge(place.0) || !self.is_count(place))
        };
        let column = |(line, word): Place| match self.lines[line].len() {
            _ if line == header => (0, 0, word),
            width @ ..=MAX_ENTRY_WORDS => (0, width, word),
            _ => (line, 0, 0),
        };
        let mut fits = HashMap::new();
        for (line, word) in self.places().filter(is_free) {
            let value = number(&self.lines[line][word]);
            *fits.entry(column((line, word))).or_insert(true) &=
                value.is_some_and(|value| (-1..=count.value as i64).contains(&value));
        }
        let places = self.places().filter(is_free).filter(|&place| fits[&column(place)]);
        Some(Vec::from_iter(places)).filter(|places| !places.is_empty())
    }
}

/// The new index of each old one. One that goes takes that of the nearest that stays, along the
/// edges if they lead to one.
fn heirs(n: usize, gone: &Range<usize>, edges: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut beside = vec![Vec::new(); n];
    for [a, b] in edges {
        beside[a].push(b);
        beside[b].push(a);
    }
    let mut heirs = vec![None; n];
    let mut queue: VecDeque<_> = (0..gone.start).chain(gone.end..n).zip(0..).collect();
    while let Some((index, heir)) = queue.pop_front() {
        if heirs[index].is_none() {
            heirs[index] = Some(heir);
            queue.extend(beside[index].iter().map(|&next| (next, heir)));
        }
    }
    heirs.into_iter().map(|heir| heir.unwrap_or(gone.start.saturating_sub(1))).collect()
}

/// If these words were a permutation, makes one of those that stay.
fn close_up(was: &Lines, lines: &mut Lines, places: &[Place], stays: impl Fn(usize) -> bool) {
    let value = |&(line, word): &Place| number(was[line].get(word)?);
    let mut order: Vec<_> = places.iter().map(value).zip(0..).collect();
    order.sort_unstable();
    let Some(&(Some(base @ (0 | 1)), _)) = order.first() else { return };
    if order.iter().zip(base..).all(|(it, rank)| it.0 == Some(rank)) {
        for (&(_, index), rank) in order.iter().filter(|it| stays(it.1)).zip(base..) {
            let (line, word) = places[index];
            // Another guess of the same reading may have shortened the line.
            if let Some(word) = lines[line].get_mut(word) {
                *word = rank.to_string().into();
            }
        }
    }
}

/// The cells of a line that stay.
fn kept<'a>(line: &[Cow<'a, str>], stays: impl Fn(usize) -> bool) -> Vec<Cow<'a, str>> {
    if let [word] = line {
        let characters = word.chars().enumerate().filter(|&(cell, _)| stays(cell));
        return vec![characters.map(|(_, character)| character).collect()];
    }
    (0..line.len()).filter(|&cell| stays(cell)).map(|cell| line[cell].clone()).collect()
}

pub fn lower(lines: &mut Lines, (line, word): Place, by: usize) -> Option<()> {
    let word = lines[line].get_mut(word)?;
    *word = word.parse::<usize>().ok()?.checked_sub(by)?.to_string().into();
    Some(())
}
