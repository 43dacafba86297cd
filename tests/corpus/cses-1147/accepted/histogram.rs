// A stack of rising bars.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut heights, mut best) = (Vec::new(), 0);
    for line in input.lines().skip(1) {
        heights.resize(line.len() + 1, 0);
        let mut stack: Vec<(usize, usize)> = Vec::new();
        for (x, cell) in line.chars().chain(['*']).enumerate() {
            heights[x] = if cell == '.' { heights[x] + 1 } else { 0 };
            let mut start = x;
            while let Some(&(from, height)) = stack.last().filter(|bar| bar.1 >= heights[x]) {
                best = best.max(height * (x - from));
                start = from;
                stack.pop();
            }
            stack.push((start, heights[x]));
        }
    }
    println!("{best}");
}
