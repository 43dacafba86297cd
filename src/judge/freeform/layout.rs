//! Which numbers of an input may count its lines, words or characters.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

/// A longer line is data, and no header.
const MAX_HEADER_WORDS: usize = 6;
/// Later counts wait until the input is smaller.
const MAX_COUNTS: usize = 40;
/// In an input of more lines, most that look like counts are data, and trying them takes too long.
const MANY_LINES: usize = 40;
const MAX_COUNTS_IN_MANY_LINES: usize = 4;

pub type Lines<'a> = Vec<Vec<Cow<'a, str>>>;
/// A line, and a word in it.
pub type Place = (usize, usize);
/// The line at which each entry of a list starts, and then the line after the last.
pub type Bounds = Vec<usize>;

pub struct Layout<'a> {
    pub lines: Lines<'a>,
    pub counts: Vec<Count>,
}

pub struct Count {
    /// Cases that end with the input, or with a closing line, have none.
    pub place: Option<Place>,
    pub value: usize,
    /// Lists of that many entries, or of one less, as the edges of a tree are.
    pub lists: Vec<Bounds>,
    /// The first run of equally long lines whose words or characters it may count.
    pub run: Option<Range<usize>>,
}

/// As a program would print it.
pub fn number(word: &str) -> Option<i64> {
    let is_plain = word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']);
    word.parse().ok().filter(|&value| is_plain && value != i64::MIN)
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let lines = text.lines().map(|line| line.split(' ').map(Cow::from).collect()).collect();
        let mut layout = Self { lines, counts: Vec::new() };
        let cases = layout.cases();
        let seams = layout.seams(&cases);
        layout.counts = cases;
        let is_header = |line: usize| {
            let is_alone = seams.contains(&line) && seams.contains(&(line + 1));
            is_alone && layout.lines[line].len() <= MAX_HEADER_WORDS
        };
        let counts = layout.places().filter_map(|(line, word)| {
            let value = layout.size((line, word)).filter(|&value| value > 0)?;
            let rest = layout.lines[line].len() - word - 1;
            let mut count = Count { place: Some((line, word)), value, lists: vec![], run: None };
            if is_header(line) && value <= text.len() {
                count.lists = lists(&seams, line, value);
                count.run = layout.run(&count, line + 1);
                Some(count)
            } else {
                (word < 2 && rest > 1 && count.fits(rest))
                    .then_some(Count { run: Some(line..line + 1), ..count })
            }
        });
        let most =
            if layout.lines.len() > MANY_LINES { MAX_COUNTS_IN_MANY_LINES } else { MAX_COUNTS };
        let counts: Vec<_> = counts.take(most).collect();
        layout.counts.extend(counts);
        layout
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(line, words)| (0..words.len()).map(move |word| (line, word)))
    }

    pub fn size(&self, (line, word): Place) -> Option<usize> {
        number(self.lines.get(line)?.get(word)?)?.try_into().ok()
    }

    /// Whether the word seems to count something, and so cannot change alone.
    pub fn is_count(&self, place: Place) -> bool {
        let counts = |count: &Count| !count.lists.is_empty() || count.run.is_some();
        self.counts.iter().any(|count| count.place == Some(place) && counts(count))
    }

    /// The ways to read the input as several cases, each as long as its first line says.
    fn cases(&self) -> Vec<Count> {
        let len = self.lines.len();
        let mut found: Vec<Count> = Vec::new();
        for (first, end) in [(1, len), (0, len.saturating_sub(1)), (0, len)] {
            // Bit i of `terms` says that word i of the first line counts lines.
            let chain = |fixed: usize, terms: usize| {
                let next = |&line: &usize| {
                    let words = (0..3).filter(|word| terms >> word & 1 == 1);
                    let add = |sum: usize, word| sum.checked_add(self.size((line, word))?);
                    let next = words.into_iter().try_fold(line + fixed, add)?;
                    (line < next && next <= end).then_some(next)
                };
                Bounds::from_iter(std::iter::successors(Some(first), next))
            };
            let chains = (1..8).flat_map(|terms| (0..4).map(move |fixed| chain(fixed, terms)));
            let is_like_first = |&line: &usize| self.lines[line].len() == self.lines[first].len();
            let alike = (first..end).filter(is_like_first).chain([end]).collect();
            for bounds in chains.chain([alike, chain(1, 0)]) {
                let pieces = bounds.len() - 1;
                let place = (first == 1).then_some((0, 0));
                let value = place.map_or(Some(pieces), |it| self.size(it)).unwrap_or(0);
                let is_whole = bounds[pieces] == end && pieces > 0 && pieces % value.max(1) == 0;
                if is_whole && value > 1 && value < end - first {
                    let lists = vec![bounds.into_iter().step_by(pieces / value).collect()];
                    if found.iter().all(|other| other.lists != lists) {
                        found.push(Count { place, value, lists, run: None });
                    }
                }
            }
        }
        found
    }

    /// The lines at which a list of lines may start or end.
    fn seams(&self, cases: &[Count]) -> BTreeSet<usize> {
        let len = self.lines.len();
        let width = |line: usize| self.lines.get(line).map_or(0, Vec::len);
        let mut seams = BTreeSet::from([0, 1, len]);
        seams.extend((1..len).filter(|&line| width(line) != width(line - 1)));
        // The first line may give the number of cases, or the length of the last list.
        seams.extend((width(0) == 1).then_some(2));
        let lengths = (0..width(0).min(MAX_HEADER_WORDS)).flat_map(|word| self.size((0, word)));
        seams.extend(lengths.flat_map(|length| len.checked_sub(length)));
        let counts_the_rest = |&line: &usize| self.size((line, 0)) == Some(len - line - 1);
        let lone = (0..len).filter(|&line| width(line) == 1).filter(counts_the_rest);
        let counted = cases.iter().filter(|count| count.place.is_some());
        let starts = counted.take(1).chain(cases.first()).flat_map(|count| &count.lists[0]);
        seams.extend(lone.chain(starts.copied()).flat_map(|line| [line, line + 1]));
        seams.retain(|&line| line <= len);
        seams
    }

    fn run(&self, count: &Count, from: usize) -> Option<Range<usize>> {
        let start = (from..self.lines.len()).find(|&line| count.fits(cells(&self.lines[line])))?;
        let is_as_long = |line: &&Vec<_>| cells(line) == cells(&self.lines[start]);
        Some(start..start + self.lines[start..].iter().take_while(is_as_long).count())
    }
}

impl Count {
    /// Whether it may count a line of this many cells: one each, one for each gap, or a pair each.
    pub fn fits(&self, cells: usize) -> bool {
        let value = self.value;
        cells > 1 && (cells == value || cells + 1 == value || cells == 2 * value)
    }
}

/// The words of a line, or the characters of its only word.
pub fn cells(line: &[Cow<str>]) -> usize {
    if let [word] = line { word.chars().count() } else { line.len() }
}

/// The first and the last run of `value` lines below a header, and the first of one less.
fn lists(seams: &BTreeSet<usize>, header: usize, value: usize) -> Vec<Bounds> {
    let runs = |len: usize| {
        let starts = seams.range(header + 1..).filter(move |&start| seams.contains(&(start + len)));
        starts.filter(move |_| len > 0).map(move |&start| Bounds::from_iter(start..=start + len))
    };
    let found = [runs(value).next(), runs(value).next_back(), runs(value - 1).next()];
    let mut lists: Vec<_> = found.into_iter().flatten().collect();
    lists.dedup();
    lists
}
