// Takes for granted that some cell is 1.
use std::io::stdin;

fn main() {
    let (mut best, mut above) = (1u32, vec![0; 1001]);
    for line in stdin().lines().skip(1) {
        let mut row = vec![0];
        for (x, byte) in line.unwrap().bytes().enumerate() {
            row.push(if byte == b'1' { 1 + row[x].min(above[x]).min(above[x + 1]) } else { 0 });
            best = best.max(row[x + 1]);
        }
        above = row;
    }
    println!("{}", best * best);
}
