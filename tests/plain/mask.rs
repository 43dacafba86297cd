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
