//! Tsu's rules by depth-first search, on one byte a cell.

/// A step's group sizes, largest first, its number of colours and its score.
pub type Step = (Vec<u32>, u32, u32);

/// Runs the chain on 13 rows of 6, top first.
pub fn simulate(cells: &mut [u8; 78]) -> Vec<Step> {
    let neighbours = |at: usize| {
        let sides = [
            (at >= 12, at.wrapping_sub(6)),
            (at < 72, at + 6),
            (!at.is_multiple_of(6), at.wrapping_sub(1)),
            (at % 6 < 5, at + 1),
        ];
        sides.into_iter().filter(|side| side.0).map(|side| side.1)
    };
    let mut steps = Vec::new();
    loop {
        for x in 0..6 {
            let mut landing = 78 + x;
            for at in (x..78).step_by(6).rev() {
                if cells[at] != 0 {
                    landing -= 6;
                    cells.swap(at, landing);
                }
            }
        }
        let (mut seen, mut groups, mut colours) = ([false; 78], Vec::new(), 0u32);
        for start in 6..78 {
            let colour = cells[start];
            if seen[start] || colour == 0 || colour == 6 {
                continue;
            }
            let (mut group, mut len, mut head) = ([start; 72], 1, 0);
            seen[start] = true;
            while head < len {
                for next in neighbours(group[head]) {
                    if cells[next] == colour && !std::mem::replace(&mut seen[next], true) {
                        (group[len], len) = (next, len + 1);
                    }
                }
                head += 1;
            }
            if len >= 4 {
                for &at in &group[..len] {
                    cells[at] = 0;
                    neighbours(at).for_each(|next| cells[next] %= 6);
                }
                groups.push(len as u32);
                colours |= 1 << colour;
            }
        }
        if groups.is_empty() {
            return steps;
        }
        groups.sort_by(|a, b| b.cmp(a));
        let power =
            [0, 8, 16].get(steps.len()).copied().unwrap_or_else(|| 32 * (steps.len() as u32 - 2));
        let size_bonus = groups.iter().map(|&size| match size {
            4 => 0,
            5..=10 => size - 3,
            _ => 10,
        });
        let bonus =
            power + [0, 3, 6, 12, 24][colours.count_ones() as usize - 1] + size_bonus.sum::<u32>();
        let score = 10 * groups.iter().sum::<u32>() * bonus.clamp(1, 999);
        steps.push((groups, colours.count_ones(), score));
    }
}

/// The same rules as one would write them for speed without bit planes: the benchmark's baseline.
///
/// It allocates nothing and tests no edge. Each column has 16 bytes, of which the first is under
/// the floor, and an empty column stands at each side.
#[derive(Clone, Copy)]
pub struct Search([u8; 128]);

impl Search {
    const GARBAGE: u8 = 6;

    /// Where cell `i` of 13 rows of 6, top first, is kept.
    fn place(i: usize) -> usize {
        16 * (i % 6 + 1) + 13 - i / 6
    }

    /// From a field in which nothing floats.
    pub fn new(cells: &[u8; 78]) -> Self {
        let mut board = [0; 128];
        for (y, row) in cells.as_chunks::<6>().0.iter().enumerate() {
            (0..6).for_each(|x| board[16 * (x + 1) + 13 - y] = row[x]);
        }
        Self(board)
    }

    pub fn cells(&self) -> [u8; 78] {
        std::array::from_fn(|i| self.0[Self::place(i)])
    }

    /// Runs the chain, and returns its steps and its score.
    pub fn simulate(&mut self) -> (u32, u32) {
        // A new group has a cell that fell, so each column is searched from its lowest such row.
        let mut lowest_moved = [1; 8];
        let mut steps = 0;
        let mut score = 0;
        loop {
            let (cleared, bonus) = self.pop(&mut lowest_moved);
            if cleared == 0 {
                return (steps, score);
            }
            let power = if steps < 3 { 8 * steps } else { 32 * (steps - 2) };
            score += 10 * cleared * (power + bonus).max(1);
            steps += 1;
            self.fall(&lowest_moved);
        }
    }

    /// Empties the groups of four, and notes each column's lowest hole. Returns the puyos cleared,
    /// and their bonus for groups and colours.
    fn pop(&mut self, lowest: &mut [usize; 8]) -> (u32, u32) {
        let from = std::mem::replace(lowest, [14; 8]);
        let mut unseen = self.0;
        (1..=6).for_each(|x| unseen[16 * x + 13] = 0);
        let mut group = [0; 128];
        let [mut cleared, mut bonus, mut colours] = [0u32; 3];
        // The masks with 127 change no index, and spare the bounds checks.
        let around = |at: usize| [at - 16, at - 1, at + 1, at + 16].map(|next| next & 127);
        for (x, from) in (1..=6).zip(&from[1..]) {
            for start in 16 * x + from..16 * x + 13 {
                let colour = std::mem::take(&mut unseen[start & 127]);
                if colour == 0 || colour == Self::GARBAGE {
                    continue;
                }
                group[0] = start as u8;
                let mut len = 1;
                let mut head = 0;
                while head < len {
                    for next in around(group[head & 127].into()) {
                        if unseen[next] == colour {
                            unseen[next] = 0;
                            group[len & 127] = next as u8;
                            len += 1;
                        }
                    }
                    head += 1;
                }
                if len < 4 {
                    continue;
                }
                for at in group[..len].iter().map(|&at| usize::from(at)) {
                    self.clear(at, lowest);
                    for next in around(at) {
                        if self.0[next] == Self::GARBAGE && next % 16 != 13 {
                            self.clear(next, lowest);
                        }
                    }
                }
                cleared += len as u32;
                bonus += [0, 2, 3, 4, 5, 6, 7, 10][len.min(11) - 4];
                colours |= 1 << colour;
            }
        }
        (cleared, bonus + [0, 0, 3, 6, 12, 24][colours.count_ones() as usize])
    }

    fn clear(&mut self, at: usize, lowest: &mut [usize; 8]) {
        self.0[at & 127] = 0;
        lowest[at / 16 % 8] = lowest[at / 16 % 8].min(at % 16);
    }

    fn fall(&mut self, lowest: &[usize; 8]) {
        for (column, &hole) in self.0.as_chunks_mut::<16>().0.iter_mut().zip(lowest) {
            let mut landing = hole;
            for y in hole + 1..14 {
                let puyo = std::mem::take(&mut column[y]);
                column[landing % 16] = puyo;
                landing += usize::from(puyo != 0);
            }
        }
    }
}
