//! Hopcroft's algorithm.

use std::hash::Hash;

use crate::{numbering::Numbering, table::Table};

impl<O: Copy + Hash + Eq> Table<O> {
    /// The table with the fewest states, numbered breadth first, that gives the same outputs.
    pub(crate) fn minimize(&self) -> Self {
        let mut partition = Partition::by_output(&self.outputs);
        let sources = Sources::of(self);
        let mut splitter = Vec::new();
        while partition.blocks.len() < self.len()
            && let Some(block) = partition.pending.pop()
        {
            splitter.clear();
            splitter.extend_from_slice(partition.members(block));
            for column in 0..self.width {
                for &target in &splitter {
                    for &source in sources.get(target as usize * self.width + column) {
                        partition.mark(source);
                    }
                }
                partition.split();
            }
        }
        self.quotient(&partition.block_of, partition.blocks.len())
    }

    fn quotient(&self, block_of: &[u32], blocks: usize) -> Self {
        let mut numbers = vec![u32::MAX; blocks];
        numbers[block_of[0] as usize] = 0;
        let mut members = vec![0];
        let mut next = Vec::with_capacity(blocks * self.width);
        let mut done = 0;
        while let Some(&state) = members.get(done) {
            next.extend(self.row(state).iter().map(|&target| {
                let number = &mut numbers[block_of[target as usize] as usize];
                if *number == u32::MAX {
                    *number = members.len() as u32;
                    members.push(target);
                }
                *number
            }));
            done += 1;
        }
        Self {
            width: self.width,
            next,
            outputs: members.iter().map(|&state| *self.output(state)).collect(),
        }
    }
}

/// A table reversed: for each target and column, the states that lead there.
struct Sources {
    bounds: Vec<u32>,
    states: Vec<u32>,
}

impl Sources {
    fn of<O>(table: &Table<O>) -> Self {
        let cells = |state| {
            let row = table.row(state).iter().enumerate();
            row.map(|(column, &target)| target as usize * table.width + column)
        };
        let mut bounds = vec![0_u32; table.next.len() + 1];
        for state in table.states() {
            cells(state).for_each(|cell| bounds[cell] += 1);
        }
        let mut total = 0;
        for bound in &mut bounds {
            total += *bound;
            *bound = total;
        }
        let mut states = vec![0; table.next.len()];
        for state in table.states() {
            for cell in cells(state) {
                bounds[cell] -= 1;
                states[bounds[cell] as usize] = state;
            }
        }
        Self { bounds, states }
    }

    #[inline]
    fn get(&self, cell: usize) -> &[u32] {
        &self.states[self.bounds[cell] as usize..self.bounds[cell + 1] as usize]
    }
}

/// The states, in blocks that can be split in time proportional to the states marked.
struct Partition {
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
    fn by_output<O: Hash + Eq>(outputs: &[O]) -> Self {
        let mut kinds = Numbering::new();
        let block_of: Vec<_> = outputs.iter().map(|output| kinds.number(output)).collect();
        let mut states: Vec<_> = (0..outputs.len() as u32).collect();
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

    fn members(&self, block: u32) -> &[u32] {
        let Block { start, end, .. } = self.blocks[block as usize];
        &self.states[start as usize..end as usize]
    }

    #[inline]
    fn mark(&mut self, state: u32) {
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
    fn split(&mut self) {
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
