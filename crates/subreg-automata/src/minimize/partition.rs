//! The refinable partition of Hopcroft's algorithm.

/// The states, in blocks that can be split in time proportional to the states marked.
pub(super) struct Partition {
    /// Each block is a range of this, with its marked states first.
    states: Vec<u32>,
    position: Vec<u32>,
    block_of: Vec<u32>,
    blocks: Vec<Block>,
    /// The blocks with a marked state.
    touched: Vec<u32>,
    /// The blocks that have yet to split the others.
    pending: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Block {
    start: u32,
    unmarked: u32,
    end: u32,
}

impl Block {
    fn new(start: u32, end: u32) -> Self {
        let unmarked = start;
        Self {
            start,
            unmarked,
            end,
        }
    }
}

impl Partition {
    /// The blocks must be numbered from 0, with no gaps.
    pub(super) fn new(block_of: Vec<u32>) -> Self {
        let mut states: Vec<_> = (0..block_of.len() as u32).collect();
        states.sort_by_key(|&state| block_of[state as usize]);
        let mut position = vec![0; states.len()];
        let mut blocks: Vec<Block> = Vec::new();
        for (at, &state) in (0..).zip(&states) {
            position[state as usize] = at;
            match blocks.get_mut(block_of[state as usize] as usize) {
                Some(block) => block.end += 1,
                None => blocks.push(Block::new(at, at + 1)),
            }
        }
        // Any one block splits nothing that all the others do not.
        let mut pending: Vec<_> = (0..blocks.len() as u32).collect();
        pending.sort_by_key(|&block| blocks[block as usize].end - blocks[block as usize].start);
        pending.pop();
        Self {
            states,
            position,
            block_of,
            blocks,
            touched: Vec::new(),
            pending,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn block_of(&self) -> &[u32] {
        &self.block_of
    }

    pub(super) fn next_splitter(&mut self) -> Option<u32> {
        self.pending.pop()
    }

    pub(super) fn members(&self, block: u32) -> &[u32] {
        let Block { start, end, .. } = self.blocks[block as usize];
        &self.states[start as usize..end as usize]
    }

    #[inline]
    pub(super) fn mark(&mut self, state: u32) {
        let number = self.block_of[state as usize];
        let block = &mut self.blocks[number as usize];
        if block.end - block.start == 1 {
            return;
        }
        if block.unmarked == block.start {
            self.touched.push(number);
        }
        let (from, to) = (self.position[state as usize], block.unmarked);
        block.unmarked += 1;
        let displaced = std::mem::replace(&mut self.states[to as usize], state);
        self.states[from as usize] = displaced;
        self.position[displaced as usize] = from;
        self.position[state as usize] = to;
    }

    /// Parts the marked states of each block from the rest. The smaller part is the new block.
    #[inline]
    pub(super) fn split(&mut self) {
        while let Some(number) = self.touched.pop() {
            let block = self.blocks[number as usize];
            let mut small = Block::new(block.start, block.unmarked);
            let mut large = Block::new(block.unmarked, block.end);
            if small.end - small.start > large.end - large.start {
                std::mem::swap(&mut small, &mut large);
            }
            self.blocks[number as usize] = large;
            if small.start < small.end {
                let new = self.blocks.len() as u32;
                for &state in &self.states[small.start as usize..small.end as usize] {
                    self.block_of[state as usize] = new;
                }
                self.blocks.push(small);
                self.pending.push(new);
            }
        }
    }
}
