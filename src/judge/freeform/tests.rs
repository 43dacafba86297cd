use std::collections::{HashSet, VecDeque};

use super::steps;
use crate::judge::format::{Phase, Rng};

/// Reads an input strictly, and gives nothing if it is illegal. Otherwise it says whether it fails.
type Judge = fn(&mut Input) -> Option<bool>;

struct Input<'a>(VecDeque<&'a str>);

impl Input<'_> {
    /// A line of this many numbers, each from 1 to `most`.
    fn line(&mut self, len: usize, most: usize) -> Option<Vec<usize>> {
        let number = |word: &str| word.parse().ok().filter(|it| (1..=most).contains(it));
        let line: Option<Vec<_>> = self.0.pop_front()?.split(' ').map(number).collect();
        line.filter(|line| line.len() == len)
    }

    fn lines(&mut self, count: usize, len: usize, most: usize) -> Option<Vec<Vec<usize>>> {
        (0..count).map(|_| self.line(len, most)).collect()
    }

    fn size(&mut self) -> Option<usize> {
        Some(self.line(1, 9999)?[0])
    }
}

/// What is left of an input, by the search of the judge's shrinker.
fn shrunk(mut text: String, judge: Judge) -> String {
    let fails = |text: &String| {
        let mut input = Input(text.lines().collect());
        judge(&mut input) == Some(true) && input.0.is_empty()
    };
    assert!(fails(&text));
    let (mut position, mut seen) = (0, HashSet::new());
    loop {
        let all = || steps(&text, Phase::Refinement).enumerate();
        let in_turn = all().skip(position).chain(all().take(position));
        let mut guesses = in_turn.filter_map(|(at, step)| Some((at, step()?)));
        let found = guesses.find(|(_, guess)| seen.insert(guess.clone()) && fails(guess));
        drop(guesses);
        let Some(found) = found else {
            assert!(seen.len() < 4000, "{} guesses", seen.len());
            return text;
        };
        (position, text) = found;
    }
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

fn random_line(rng: &mut Rng, len: usize, most: usize) -> String {
    Vec::from_iter((0..len).map(|_| rng.index(1..=most).to_string())).join(" ") + "\n"
}

/// Its edges, with the vertices in any order.
fn random_tree(rng: &mut Rng, n: usize) -> String {
    let mut names = Vec::from_iter(1..=n);
    rng.shuffle(&mut names);
    (1..n).map(|it| format!("{} {}\n", names[it], names[rng.index(..it)])).collect()
}

fn is_connected(n: usize, edges: &[Vec<usize>]) -> bool {
    let mut pieces = Vec::from_iter(0..=n);
    for edge in edges {
        let (old, new) = (pieces[edge[0]], pieces[edge[1]]);
        pieces.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
    }
    pieces[1..].iter().all(|&it| it == pieces[1])
}

fn has_a_fork(edges: &[Vec<usize>]) -> bool {
    let mut ends = edges.concat();
    ends.sort_unstable();
    ends.windows(3).any(|it| it[0] == it[2])
}

#[test]
fn a_tree_with_values_and_queries_stays_a_tree() {
    let rng = &mut Rng::with_seed(1);
    let queries: String = (0..200).map(|_| random_line(rng, 2, 300)).collect();
    let text =
        format!("300\n{}{}200\n{queries}", random_line(rng, 300, 9999), random_tree(rng, 300));
    let smallest = shrunk(text, |input| {
        let n = input.size()?;
        input.line(n, 9999)?;
        let edges = input.lines(n - 1, 2, n).filter(|edges| is_connected(n, edges))?;
        let count = input.size()?;
        input.lines(count, 2, n).map(|_| has_a_fork(&edges))
    });
    assert!(smallest.starts_with("4\n1 1 1 1\n") && words(&smallest) == 14, "{smallest}");
}

#[test]
fn a_connected_graph_stays_connected_and_simple() {
    let rng = &mut Rng::with_seed(2);
    let ring = (1..=200).flat_map(|it| [1, 7].map(|step| (it, (it + step - 1) % 200 + 1)));
    let edges: String = ring.map(|(a, b)| format!("{a} {b} {}\n", rng.index(1..=999))).collect();
    let smallest = shrunk(format!("200 400\n{edges}"), |input| {
        let [n, m] = input.line(2, 999)?[..] else { return None };
        let edges = input.lines(m, 3, 999)?;
        let pairs: HashSet<_> =
            edges.iter().map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect();
        let is_simple = pairs.len() == m && pairs.iter().all(|&(a, b)| a < b && b <= n);
        (is_simple && is_connected(n, &edges)).then_some(m >= n)
    });
    assert!(smallest.starts_with("3 3\n"), "{smallest}");
}

#[test]
fn ranges_move_with_their_array() {
    let rng = &mut Rng::with_seed(3);
    let query = |_| {
        let left = rng.index(1..=400);
        format!("{} {left} {}\n", rng.index(1..=2), rng.index(left..=500))
    };
    let queries: String = (0..300).map(query).collect();
    let smallest = shrunk(format!("500 300\n{}{queries}", random_line(rng, 500, 9999)), |input| {
        let [n, m] = input.line(2, 999)?[..] else { return None };
        let values = input.line(n, 9999)?;
        let queries = input.lines(m, 3, n.max(2))?;
        let sums = queries.iter().map(|it| Some((it[0], values.get(it[1] - 1..it[2])?)));
        let sums: Vec<_> = sums.collect::<Option<_>>()?;
        let has_two_large = |values: &[usize]| values.iter().filter(|&&it| it > 9000).count() > 1;
        Some(sums.iter().any(|(kind, values)| *kind == 2 && has_two_large(values)))
    });
    assert!(words(&smallest) <= 8, "{smallest}");
}

#[test]
fn cases_go_and_grids_lose_rows_and_columns() {
    let case = |fill: &str| format!("9 12\n{}", format!("{}\n", fill.repeat(4)).repeat(9));
    let smallest =
        shrunk(format!("4\n{}", ["..#", "#..", "#x.", "..."].map(case).concat()), |input| {
            let mut rows = Vec::new();
            for _ in 0..input.size()? {
                let [height, width] = input.line(2, 99)?[..] else { return None };
                for _ in 0..height {
                    rows.push(input.0.pop_front().filter(|row| row.len() == width)?);
                }
            }
            Some(rows.iter().any(|row| row.contains("#x")))
        });
    assert_eq!(smallest, "1\n1 2\n#x\n");
}

#[test]
fn a_permutation_stays_one_and_a_number_is_bisected() {
    let smallest = shrunk("9 8765\n4 9 1 7 3 8 2 6 5\n".into(), |input| {
        let [n, k] = input.line(2, 9999)?[..] else { return None };
        let values = input.line(n, n).filter(|it| HashSet::<&usize>::from_iter(it).len() == n)?;
        Some(k > 1233 && !values.is_sorted())
    });
    assert_eq!(smallest, "2 1234\n2 1\n");
}

#[test]
fn a_permutation_may_be_a_column_and_start_at_0() {
    let smallest = shrunk("7\n3\n6\n0\n5\n1\n4\n2\n".into(), |input| {
        let n = input.size()?;
        let values: Vec<usize> =
            (0..n).map(|_| input.0.pop_front()?.parse().ok()).collect::<Option<_>>()?;
        (0..n).all(|it| values.contains(&it)).then_some(!values.is_sorted())
    });
    assert_eq!(smallest, "2\n1\n0\n");
}

#[test]
fn edges_keep_their_lesser_end_first() {
    let ascending = |line: &str| {
        let mut ends = Vec::from_iter(line.split(' ').flat_map(str::parse::<usize>));
        ends.sort_unstable();
        format!("{} {}\n", ends[0], ends[1])
    };
    let edges: String = random_tree(&mut Rng::with_seed(5), 300).lines().map(ascending).collect();
    let smallest = shrunk(format!("300\n{edges}"), |input| {
        let n = input.size()?;
        let edges = input.lines(n - 1, 2, n).filter(|edges| is_connected(n, edges))?;
        edges.iter().all(|it| it[0] < it[1]).then(|| has_a_fork(&edges))
    });
    assert_eq!(words(&smallest), 7, "{smallest}");
}

#[test]
fn no_text_makes_a_step_panic() {
    let rng = &mut Rng::with_seed(4);
    let pieces =
        ["0", "1", "2", "3", "4", "-1", "9223372036854775807", "-9223372036854775808", "가", "()"];
    for _ in 0..1500 {
        let len = rng.index(..14);
        let piece = |_| [rng.pick(pieces), rng.pick([" ", " ", "\n", "\n", "\n\n", ""])].concat();
        let text: String = (0..len).map(piece).collect();
        steps(&text, Phase::Refinement).for_each(|step| drop(step()));
    }
}
