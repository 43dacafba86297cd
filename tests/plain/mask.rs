//! Textbook methods on one byte a cell.

/// The side of the largest square: branch-free, with one rolling row.
pub fn square_side(width: usize, cells: &[u8]) -> usize {
    let (mut sides, mut best) = (vec![0u32; width], 0);
    for row in cells.chunks(width) {
        let (mut left, mut corner) = (0, 0);
        for (side, &cell) in sides.iter_mut().zip(row) {
            let above = *side;
            left = (above.min(corner).min(left) + 1) & u32::from(cell != 0).wrapping_neg();
            (*side, corner) = (left, above);
            best = best.max(left);
        }
    }
    best as usize
}

/// The area of the largest rectangle, by a stack over each row's histogram.
pub fn rectangle_area(width: usize, cells: &[u8]) -> u64 {
    let (mut heights, mut best) = (vec![0u32; width + 1], 0);
    let mut stack: Vec<(u32, u32)> = Vec::with_capacity(width + 1);
    for row in cells.chunks(width) {
        for (height, &cell) in heights.iter_mut().zip(row) {
            *height = if cell != 0 { *height + 1 } else { 0 };
        }
        // The top of the stack stays in registers.
        let (mut start, mut top) = (0, 0);
        for (x, &height) in (0..).zip(&heights) {
            let mut left = x;
            while top > height {
                best = best.max(u64::from(top) * u64::from(x - start));
                left = start;
                (start, top) = stack.pop().unwrap_or((0, 0));
            }
            if height > top {
                stack.push((start, top));
                (start, top) = (left, height);
            }
        }
    }
    best
}

/// `[x, y, width, height]` of the best box whose size `allows` accepts, by trying every box.
pub fn best_box(
    width: usize,
    cells: &[u8],
    allows: impl Fn(usize, usize) -> bool,
) -> Option<[usize; 4]> {
    let (mut best, mut best_area) = (None, 0);
    let mut runs = vec![0; cells.len()];
    for i in (0..cells.len()).rev().filter(|&i| cells[i] != 0) {
        runs[i] = 1 + if (i + 1) % width == 0 { 0 } else { runs[i + 1] };
    }
    for corner in 0..cells.len() {
        let mut room = usize::MAX;
        let below = runs[corner..].iter().step_by(width).take_while(|&&run| run > 0);
        for (h, &run) in (1..).zip(below) {
            room = room.min(run);
            if let Some(w) = (best_area / h + 1..=room).rev().find(|&w| allows(w, h)) {
                (best, best_area) = (Some([corner % width, corner / width, w, h]), w * h);
            }
        }
    }
    best
}

/// Frees the blocked cells that the border does not reach.
pub fn fill_holes(width: usize, cells: &[u8]) -> Vec<u8> {
    let (height, mut filled) = (cells.len() / width, vec![1; cells.len()]);
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let on_border = |&(x, y): &_| x == 0 || y == 0 || x + 1 == width || y + 1 == height;
    let mut stack: Vec<(usize, usize)> = squares.filter(on_border).collect();
    while let Some((x, y)) = stack.pop() {
        if x < width && y < height && cells[y * width + x] == 0 && filled[y * width + x] == 1 {
            filled[y * width + x] = 0;
            stack
                .extend((0..9).map(|i| ((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1))));
        }
    }
    filled
}

/// The cells with no blocked one within `margin`, diagonals included.
pub fn with_margin(width: usize, cells: &[u8], margin: usize) -> Vec<u8> {
    let near = |at: usize, len: usize| at.saturating_sub(margin)..len.min(at + margin + 1);
    let is_clear = |i: usize| {
        let mut rows = near(i / width, cells.len() / width);
        rows.all(|y| !cells[y * width..][near(i % width, width)].contains(&0))
    };
    (0..cells.len()).map(|i| u8::from(is_clear(i))).collect()
}

/// `[x, y, width, height]` of every box of free cells.
pub fn all_boxes(width: usize, cells: &[u8]) -> Vec<[usize; 4]> {
    let mut boxes = Vec::new();
    for (x, y) in (0..cells.len()).map(|i| (i % width, i / width)) {
        let mut room = width - x;
        for (h, row) in (1..).zip(cells.chunks(width).skip(y)) {
            room = row[x..x + room].iter().take_while(|&&cell| cell != 0).count();
            boxes.extend((1..=room).map(|w| [x, y, w, h]));
        }
    }
    boxes
}
