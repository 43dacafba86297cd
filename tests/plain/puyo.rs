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
