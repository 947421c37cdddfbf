//! A sparse `L·D·Lᵀ` factorisation, in blocks of 3×3: one node to a body, and one edge to each pair that is coupled.
//!
//! Nodes are eliminated from the last to the first. If they are numbered breadth first, leaves go before their
//! parents, so a tree has no fill and a frame has only that of its width. Node 0 stands for all that cannot move.
//! The pattern follows the elimination tree (Davis, *Direct Methods for Sparse Linear Systems*, 2006).

use crate::math::{DVec3, NONE};
use crate::memory::{try_push, try_reserve};
use crate::profile::Counter;

/// Three rows.
type Block = [DVec3; 3];
const BLANK: Block = [DVec3::ZERO; 3];

#[derive(Clone, Copy)]
struct Node {
    /// The matrix's block. Factoring leaves `1 / D` on its diagonal and `L` below that.
    diagonal: Block,
    /// Its places in `entries`, which are in rising order of their nodes.
    entries: [u32; 2],
    /// The first of its edges to earlier nodes.
    edge: u32,
    /// In the elimination tree.
    child: u32,
    sibling: u32,
}

/// The block between a node and an earlier one, which has the rows. Factoring leaves it times `L⁻ᵀ`.
#[derive(Clone, Copy)]
struct Entry {
    block: Block,
    earlier: u32,
}

#[derive(Clone, Default)]
pub(super) struct Cholesky {
    nodes: Vec<Node>,
    /// The earlier node of each, and the later node's next edge.
    edges: Vec<[u32; 2]>,
    entries: Vec<Entry>,
    /// The products of blocks in a factorisation.
    pub work: usize,
}

#[inline(always)]
fn add_outer(block: &mut Block, column: DVec3, row: DVec3) {
    *block = [block[0] + row * column.x, block[1] + row * column.y, block[2] + row * column.z];
}

#[inline(always)]
fn times(block: &Block, vector: DVec3) -> DVec3 {
    DVec3::new(block[0].dot(vector), block[1].dot(vector), block[2].dot(vector))
}

/// `L⁻¹·vector`, for a factored diagonal block.
#[inline(always)]
fn forward(factor: &Block, vector: DVec3) -> DVec3 {
    let y = vector.y - factor[1].x * vector.x;
    DVec3::new(vector.x, y, vector.z - factor[2].x * vector.x - factor[2].y * y)
}

#[inline(always)]
fn pivots(factor: &Block) -> DVec3 {
    DVec3::new(factor[0].x, factor[1].y, factor[2].z)
}

impl Cholesky {
    /// Begins a pattern of `count` nodes, and returns whether there is room for it.
    pub fn reset(&mut self, count: usize) -> bool {
        self.nodes.clear();
        self.edges.clear();
        let blank = Node { diagonal: BLANK, entries: [0; 2], edge: NONE, child: NONE, sibling: NONE };
        try_reserve(&mut self.nodes, count) && {
            self.nodes.resize(count, blank);
            true
        }
    }

    /// Adds an edge, and returns whether there was room. It may be there already.
    pub fn couple(&mut self, [a, b]: [u32; 2]) -> bool {
        if a == 0 || b == 0 {
            return true;
        }
        let first = core::mem::replace(&mut self.nodes[a.max(b) as usize].edge, self.edges.len() as u32);
        try_push(&mut self.edges, [a.min(b), first])
    }

    /// Works out where the factor has blocks, and returns whether there is room for them.
    pub fn analyse(&mut self) -> bool {
        self.entries.clear();
        self.work = 0;
        for index in (1..self.nodes.len()).rev() {
            let (start, Node { mut edge, mut child, .. }) = (self.entries.len(), self.nodes[index]);
            while let Some(&[earlier, next]) = self.edges.get(edge as usize) {
                if !self.insert(start, earlier) {
                    return false;
                }
                edge = next;
            }
            while let Some(&Node { entries: [from, to], sibling, .. }) = self.nodes.get(child as usize) {
                // A child's last entry is this node.
                if !(from..to - 1).all(|entry| self.insert(start, self.entries[entry as usize].earlier)) {
                    return false;
                }
                child = sibling;
            }
            self.nodes[index].entries = [start as u32, self.entries.len() as u32];
            let width = self.entries.len() - start;
            self.work += (width + 1) * (width + 2) / 2;
            if let Some(parent) = self.entries[start..].last() {
                self.nodes[index].sibling =
                    core::mem::replace(&mut self.nodes[parent.earlier as usize].child, index as u32);
            }
        }
        true
    }

    /// Adds an entry to the column that begins at `start`, unless it is there.
    fn insert(&mut self, start: usize, earlier: u32) -> bool {
        let place = start + self.entries[start..].iter().take_while(|entry| entry.earlier < earlier).count();
        if self.entries.get(place).is_some_and(|entry| entry.earlier == earlier) {
            return true;
        }
        try_reserve(&mut self.entries, 1) && {
            self.entries.insert(place, Entry { block: BLANK, earlier });
            true
        }
    }

    /// The entry of two nodes that are coupled, the earlier one first.
    #[inline(always)]
    pub fn entry(&self, [earlier, later]: [u32; 2]) -> u32 {
        let [from, to] = self.nodes[later as usize].entries;
        (from..to).find(|&entry| self.entries[entry as usize].earlier == earlier).unwrap_or(NONE)
    }

    /// Makes the matrix diagonal.
    pub fn set_diagonal(&mut self, values: impl Iterator<Item = DVec3>) {
        self.entries.iter_mut().for_each(|entry| entry.block = BLANK);
        for (node, value) in self.nodes.iter_mut().zip(values) {
            node.diagonal = [DVec3::X * value.x, DVec3::Y * value.y, DVec3::Z * value.z];
        }
    }

    /// Adds `weight·Jᵀ·J` for a row on two nodes, the earlier one first.
    #[inline(always)]
    pub fn add_row(&mut self, nodes: [u32; 2], entry: u32, [earlier, later]: [DVec3; 2], weight: f64) {
        add_outer(&mut self.nodes[nodes[1] as usize].diagonal, later * weight, later);
        if let Some(entry) = self.entries.get_mut(entry as usize) {
            add_outer(&mut entry.block, earlier * weight, later);
            add_outer(&mut self.nodes[nodes[0] as usize].diagonal, earlier * weight, earlier);
        }
    }

    /// Adds only what such a row has between its two nodes, which may be in any order.
    pub fn add_between(&mut self, mut nodes: [u32; 2], mut jacobians: [DVec3; 2], weight: f64) {
        if nodes[0] > nodes[1] {
            nodes.reverse();
            jacobians.reverse();
        }
        let entry = self.entry(nodes);
        if let Some(entry) = self.entries.get_mut(entry as usize) {
            add_outer(&mut entry.block, jacobians[0] * weight, jacobians[1]);
        }
    }

    /// No pivot is less than in `least`, which is so but for rounding if that was the diagonal that rows were added to.
    #[inline(never)]
    pub fn factor(&mut self, least: impl Fn(usize) -> DVec3) {
        Counter::Factorisations.add(1);
        let pivot = |value: f64, least: f64| 1.0 / if value > least { value } else { least };
        for index in (1..self.nodes.len()).rev() {
            let (Node { diagonal: [first, second, third], entries: [from, to], .. }, least) =
                (self.nodes[index], least(index));
            let x = pivot(first.x, least.x);
            let (yx, zx) = (second.x * x, third.x * x);
            let (y, coupling) = (pivot(second.y - yx * second.x, least.y), third.y - zx * second.x);
            let z = pivot(third.z - zx * third.x - coupling * coupling * y, least.z);
            let factor = [DVec3::new(x, 0.0, 0.0), DVec3::new(yx, y, 0.0), DVec3::new(zx, coupling * y, z)];
            self.nodes[index].diagonal = factor;

            // The columns of earlier nodes come later in the list.
            let (own, rest) = self.entries.split_at_mut(to as usize);
            let own = &mut own[from as usize..];
            for place in 0..own.len() {
                let Entry { block: [a, b, c], earlier } = own[place];
                own[place].block = [forward(&factor, a), forward(&factor, b), forward(&factor, c)];
                let ([a, b, c], pivots) = (own[place].block, pivots(&factor));
                let scaled = [a * pivots, b * pivots, c * pivots];
                let subtract = |target: &mut Block, [a, b, c]: Block| {
                    *target =
                        [target[0] - times(&scaled, a), target[1] - times(&scaled, b), target[2] - times(&scaled, c)];
                };
                let node = &mut self.nodes[earlier as usize];
                subtract(&mut node.diagonal, own[place].block);
                let mut theirs = rest[(node.entries[0] - to) as usize..].iter_mut();
                for other in &own[..place] {
                    if let Some(target) = theirs.find(|target| target.earlier == other.earlier) {
                        subtract(&mut target.block, other.block);
                    }
                }
            }
        }
    }

    /// Replaces a right-hand side with the solution.
    #[inline(never)]
    pub fn substitute(&self, values: &mut [DVec3]) {
        let column = |node: &Node| &self.entries[node.entries[0] as usize..node.entries[1] as usize];
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            values[index] = forward(&node.diagonal, values[index]);
            let scaled = values[index] * pivots(&node.diagonal);
            column(node).iter().for_each(|entry| values[entry.earlier as usize] -= times(&entry.block, scaled));
        }
        values[0] = DVec3::ZERO;
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let mut left = values[index];
            for &Entry { block: [a, b, c], earlier } in column(node) {
                let known = values[earlier as usize];
                left -= a * known.x + b * known.y + c * known.z;
            }
            let (DVec3 { x, y, z }, factor) = (left * pivots(&node.diagonal), &node.diagonal);
            let y = y - factor[2].y * z;
            values[index] = DVec3::new(x - factor[1].x * y - factor[2].x * z, y, z);
        }
    }
}
