// Assumes that 100 rows allow at most 100 rounds.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let k: usize = words[1].parse().unwrap();
    let mut cells = words[2..].concat().into_bytes();
    let len = cells.len();
    for _ in 0..100 {
        let (mut seen, mut gone) = (vec![false; len], Vec::new());
        for start in 0..len {
            let (mut group, mut stack) = (Vec::new(), vec![start]);
            while let Some(i) = stack.pop() {
                if i < len && !seen[i] && cells[i] == cells[start] && cells[i] != b'0' {
                    seen[i] = true;
                    group.push(i);
                    stack.extend([i + 10, i.wrapping_sub(10)]);
                    stack.extend([i + 1, i.wrapping_sub(1)].iter().filter(|&&j| j / 10 == i / 10));
                }
            }
            if group.len() >= k {
                gone.extend(group);
            }
        }
        gone.sort();
        for i in gone {
            for j in (i % 10..=i).rev().step_by(10) {
                cells[j] = if j < 10 { b'0' } else { cells[j - 10] };
            }
        }
    }
    cells.chunks(10).for_each(|row| println!("{}", String::from_utf8_lossy(row)));
}
