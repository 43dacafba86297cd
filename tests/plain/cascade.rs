//! The cascade by breadth-first search, on one byte a cell.

/// Holds the buffers, so that a run allocates nothing after the first.
#[derive(Default)]
pub struct Cascade {
    /// The board inside a border of empty cells, which saves the edge tests.
    board: Vec<u8>,
    /// A copy from which the search strikes out what it has seen.
    unseen: Vec<u8>,
    queue: Vec<usize>,
    width: usize,
    height: usize,
}

impl Cascade {
    pub fn load(&mut self, width: usize, cells: &[u8]) {
        (self.width, self.height) = (width, cells.len() / width);
        self.board.clear();
        self.board.resize((width + 1) * (self.height + 2), 0);
        for (padded, row) in self.board.chunks_mut(width + 1).skip(1).zip(cells.chunks(width)) {
            padded[..width].copy_from_slice(row);
        }
    }

    pub fn cells(&self) -> Vec<u8> {
        let rows = self.board.chunks(self.width + 1).skip(1).take(self.height);
        rows.flat_map(|row| &row[..self.width]).copied().collect()
    }

    /// Empties every group of `k` or more, and returns how many cells that was.
    pub fn pop(&mut self, k: usize) -> usize {
        let Self { board, unseen, queue, width, .. } = self;
        let (pitch, mut cleared) = (*width + 1, 0);
        unseen.clone_from(board);
        for start in 0..board.len() {
            let colour = unseen[start];
            if colour == 0 {
                continue;
            }
            unseen[start] = 0;
            queue.clear();
            queue.push(start);
            let mut head = 0;
            while let Some(&at) = queue.get(head) {
                head += 1;
                for next in [at - pitch, at - 1, at + 1, at + pitch] {
                    if unseen[next] == colour {
                        unseen[next] = 0;
                        queue.push(next);
                    }
                }
            }
            if queue.len() >= k {
                queue.iter().for_each(|&at| board[at] = 0);
                cleared += queue.len();
            }
        }
        cleared
    }

    /// Lets every cell fall, a row at a time from the floor, and says whether one moved.
    pub fn fall(&mut self) -> bool {
        let (pitch, mut moved) = (self.width + 1, false);
        let landing = &mut self.queue;
        landing.clear();
        landing.extend((0..self.width).map(|x| self.height * pitch + x));
        for y in (1..=self.height).rev() {
            for (x, to) in landing.iter_mut().enumerate() {
                let colour = std::mem::take(&mut self.board[y * pitch + x]);
                self.board[*to] = colour;
                moved |= (colour != 0) & (*to != y * pitch + x);
                *to -= pitch * usize::from(colour != 0);
            }
        }
        moved
    }

    /// Runs a settled board to its end, and returns the rounds and the cells cleared.
    pub fn run(&mut self, k: usize) -> (usize, usize) {
        let (mut rounds, mut cleared) = (0, 0);
        loop {
            match self.pop(k) {
                0 => return (rounds, cleared),
                popped => (rounds, cleared) = (rounds + 1, cleared + popped),
            }
            self.fall();
        }
    }
}
