// Tries only the widest and the tallest rectangle and the best square at each corner.
fn main() {
    let lines: Vec<String> = std::io::stdin().lines().skip(1).map(Result::unwrap).collect();
    let (mut best, mut up) = (0, vec![0; lines[0].len()]);
    for line in lines {
        for (x, cell) in line.bytes().enumerate() {
            up[x] = if cell == b'.' { up[x] + 1 } else { 0 };
            let leftwards = || up[..=x].iter().rev().copied();
            let tallest = leftwards().take_while(|&h| h >= up[x]).count() * up[x];
            let run = || leftwards().take_while(|&h| h > 0);
            let mut low = usize::MAX;
            let side = run().zip(1..).take_while(|&(h, w)| { low = low.min(h); low >= w }).count();
            best = best.max(tallest).max(side * side).max(run().count() * run().min().unwrap_or(0));
        }
    }
    println!("{best}");
}
