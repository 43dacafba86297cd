//! Puyo puzzles by trying every line to its end, on one byte a cell.

/// 13 rows of 6, top first. 1 to 5 are the colours, and 6 is garbage.
pub type Cells = [u8; 78];

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Pair { axis: u8, child: u8 },
    Garbage([u8; 6]),
}

/// A goal, with the codes that each part is about.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The kind, the codes, the number, and whether more will do.
    pub measure: Option<(&'static str, Vec<u8>, usize, bool)>,
    pub clear: Option<Vec<u8>>,
}

/// The colour and size of each group of a step, and then the garbage as a last entry.
type Step = Vec<(u8, usize)>;

fn height(cells: &Cells, x: usize) -> usize {
    cells.iter().skip(x).step_by(6).filter(|&&code| code != 0).count()
}

/// The legal placements of a pair of two colours, as text, in order.
pub fn placements(heights: [usize; 6]) -> Vec<String> {
    let span = |wall: usize| {
        let first = (0..2).rev().take_while(|&x| heights[x] < wall).last().unwrap_or(2);
        first..=(3..6).take_while(|&x| heights[x] < wall).last().unwrap_or(2)
    };
    let can_climb = span(12).any(|x| heights[x] == 11) || heights[1].min(heights[3]) >= 12;
    let span = span(if can_climb { 13 } else { 12 });
    let mut all = Vec::new();
    for x in span.clone().filter(|_| heights[2] < 12) {
        let beside = span.clone().filter(|child| child.abs_diff(x) == 1);
        all.extend(beside.map(|child| format!("{}{}", x + 1, child + 1)));
        all.push(format!("{}N", x + 1));
        all.extend((heights[x] < 12).then(|| format!("{}S", x + 1)));
    }
    all
}

fn drop(cells: &mut Cells, x: usize, code: u8) {
    if let Some(row) = 12_usize.checked_sub(height(cells, x)) {
        cells[6 * row + x] = code;
    }
}

fn fall(cells: &mut Cells) {
    let floating = std::mem::replace(cells, [0; 78]);
    (0..78).rev().filter(|&at| floating[at] != 0).for_each(|at| drop(cells, at % 6, floating[at]));
}

fn neighbours(at: usize) -> impl Iterator<Item = usize> {
    let around = [at - 6, at - 1, at + 1, at + 6].into_iter();
    around.filter(move |next| (6..78).contains(next) && (next % 6).abs_diff(at % 6) <= 1)
}

fn chain(cells: &mut Cells) -> Vec<Step> {
    let mut steps = Vec::new();
    loop {
        let before = *cells;
        let mut step = Step::new();
        let mut seen = [false; 78];
        let mut group = Vec::new();
        for start in (6..78).filter(|&at| (1..=5).contains(&before[at])) {
            group.clear();
            group.extend((!std::mem::replace(&mut seen[start], true)).then_some(start));
            let mut next = 0;
            while let Some(&at) = group.get(next) {
                let like = neighbours(at).filter(|&it| before[it] == before[start]);
                group.extend(like.filter(|&it| !std::mem::replace(&mut seen[it], true)));
                next += 1;
            }
            if group.len() >= 4 {
                step.push((before[start], group.len()));
                let around = group.iter().flat_map(|&at| neighbours(at));
                around.filter(|&at| before[at] == 6).for_each(|at| cells[at] = 0);
                group.iter().for_each(|&at| cells[at] = 0);
            }
        }
        if step.is_empty() {
            return steps;
        }
        step.push((6, (0..78).filter(|&at| before[at] == 6 && cells[at] == 0).count()));
        steps.push(step);
        fall(cells);
    }
}

/// `history` has the steps of every move so far, and `steps` those of the last.
fn is_met(goal: &Goal, cells: &Cells, steps: &[Step], history: &[Step]) -> bool {
    let is_clear = goal.clear.iter().flatten().all(|code| !cells.contains(code));
    let Some((kind, codes, number, or_more)) = &goal.measure else { return is_clear };
    let colours = |steps: &[Step]| {
        (1..=5).filter(|&code| steps.iter().flatten().any(|group| group.0 == code)).count()
    };
    let count = |step: &Step| step.iter().filter(|it| codes.contains(&it.0)).map(|it| it.1).sum();
    let groups = |step: &Step| -> Vec<usize> {
        step.iter().filter(|it| it.0 != 6 && codes.contains(&it.0)).map(|it| it.1).collect()
    };
    let values = match *kind {
        "chain" => vec![steps.len()],
        "colors" => steps.chunks(1).map(colours).collect(),
        "count" => steps.iter().map(count).collect(),
        "places" => steps.iter().map(|step| groups(step).len()).collect(),
        "connection" => steps.iter().flat_map(groups).collect(),
        "total-colors" => vec![colours(history)],
        "total-count" => vec![history.iter().map(count).sum::<usize>()],
        _ => unreachable!(),
    };
    is_clear && values.iter().any(|value| value == number || (*or_more && value > number))
}

/// Every solution as text, in order.
pub fn solve(mut cells: Cells, pieces: &[Piece], goal: &Goal) -> Vec<String> {
    fall(&mut cells);
    search(cells, pieces, goal, &[])
}

fn search(cells: Cells, pieces: &[Piece], goal: &Goal, history: &[Step]) -> Vec<String> {
    let heights = std::array::from_fn(|x| height(&cells, x));
    let Some((&piece, later)) = pieces.split_first().filter(|_| heights[2] < 12) else {
        return Vec::new();
    };
    let choices = match piece {
        Piece::Pair { .. } => placements(heights),
        Piece::Garbage(_) => vec!["..".into()],
    };
    let mut found = Vec::new();
    for choice in choices {
        let [first, second] = [0, 1].map(|i| choice.as_bytes()[i]);
        let column = |digit: u8| usize::from(digit - b'1');
        let drops = match piece {
            Piece::Pair { axis, child } if axis == child && (second == b'S' || second < first) => {
                continue;
            }
            Piece::Pair { axis, child } => match second {
                b'N' => vec![(column(first), axis), (column(first), child)],
                b'S' => vec![(column(first), child), (column(first), axis)],
                _ => vec![(column(first), axis), (column(second), child)],
            },
            Piece::Garbage(counts) => (0..6).flat_map(|x| vec![(x, 6); counts[x].into()]).collect(),
        };
        let mut after = cells;
        drops.into_iter().for_each(|(x, code)| drop(&mut after, x, code));
        let steps = chain(&mut after);
        let history = [history, &steps].concat();
        if is_met(goal, &after, &steps, &history) {
            found.push(choice);
        } else {
            found.extend(
                search(after, later, goal, &history).iter().map(|end| choice.clone() + end),
            );
        }
    }
    found
}
