//! The contacts of soft bodies. Each is a row between a place on an edge, whose two points share the impulse, and either
//! a point of another outline or a rigid body.
//!
//! A row stops the approach and nothing more. Overlap is taken out of the positions, so it gives no speed to anything.

use super::ring::Node;
use crate::math::{F4, NONE, Row as _, Vec2, clamp, max, min};

/// How the rows of a pair act in a sub-step.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub friction: f32,
    /// What friction gains with the square of the slip.
    pub drag: f32,
    /// The gap within which friction acts.
    pub reach: f32,
    /// The speed at which the two sides run against each other.
    pub belt: f32,
    /// The share of a rise in a row's load that it carries into the next sub-step.
    pub uptake: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Tells it from the pair's other rows, from one search to the next: its point or corner, and its edge in the low byte.
    pub key: u32,
    /// The edge's nodes, and how far along it the row is.
    pub edge: [u32; 2],
    pub along: f32,
    /// The node on the other side, unless that is the rigid body. Then the arm is from its centre.
    pub point: u32,
    pub arm: Vec2,
    /// The direction in which the edge is pushed.
    pub normal: Vec2,
    /// The separation, less the part of it that follows from the positions.
    pub offset: f32,
    /// As the sub-step began.
    pub separation: f32,
    /// The speed at which it is to part in this sub-step, if it bounces.
    pub rebound: f32,
    /// Along the normal and across it.
    pub masses: [f32; 2],
    pub impulses: [f32; 2],
}

/// The rigid side of a pair. It is blank for a pair of soft bodies.
#[derive(Clone, Copy, Default)]
pub(super) struct Rigid {
    /// Its velocity, or its motion in the step so far.
    pub motion: F4,
    /// Its inverse mass twice, and its inverse inertia.
    pub inverse_masses: F4,
}

impl Row {
    pub fn new(key: u32, edge: [usize; 2], along: f32, normal: Vec2, separation: f32) -> Self {
        Self {
            key,
            edge: [edge[0] as u32, edge[1] as u32],
            along,
            point: NONE,
            arm: Vec2::ZERO,
            normal,
            offset: 0.0,
            separation,
            rebound: 0.0,
            masses: [0.0; 2],
            impulses: [0.0; 2],
        }
    }

    /// Works out what holds until the next search. `rigid` has the motion so far.
    pub fn complete(&mut self, nodes: &[Node], rigid: &Rigid) {
        self.offset = self.separation - self.normal.dot(self.relative(nodes, rigid, |node| node.place));
        self.masses = [
            1.0 / self.inverse_mass(self.normal, nodes, rigid),
            1.0 / self.inverse_mass(self.normal.perp(), nodes, rigid),
        ];
    }

    #[inline(always)]
    fn inverse_mass(&self, way: Vec2, nodes: &[Node], rigid: &Rigid) -> f32 {
        let (a, b) = (nodes[self.edge[0] as usize].inverse_mass, nodes[self.edge[1] as usize].inverse_mass);
        let lever = self.arm.perp_dot(way);
        let other = match nodes.get(self.point as usize) {
            Some(node) => node.inverse_mass,
            None => rigid.inverse_masses.linear().x + rigid.inverse_masses.angular() * lever * lever,
        };
        a * (1.0 - self.along) * (1.0 - self.along) + b * self.along * self.along + other
    }

    /// A quantity at the place on the edge.
    #[inline(always)]
    pub fn on_edge(&self, nodes: &[Node], of: impl Fn(&Node) -> Vec2) -> Vec2 {
        let (a, b) = (of(&nodes[self.edge[0] as usize]), of(&nodes[self.edge[1] as usize]));
        a + (b - a) * self.along
    }

    /// The same, less that of the other side.
    #[inline(always)]
    pub fn relative(&self, nodes: &[Node], rigid: &Rigid, of: impl Fn(&Node) -> Vec2 + Copy) -> Vec2 {
        self.on_edge(nodes, of) - nodes.get(self.point as usize).map_or_else(|| rigid.motion.at(self.arm), of)
    }

    /// `rigid` has the motion so far.
    #[inline(always)]
    pub fn present_separation(&self, nodes: &[Node], rigid: &Rigid) -> f32 {
        self.offset + self.normal.dot(self.relative(nodes, rigid, |node| node.place))
    }

    /// Applies an impulse to the edge, and its opposite to the other side.
    #[inline(always)]
    fn apply(&self, impulse: Vec2, nodes: &mut [Node], rigid: &mut Rigid, to: impl Fn(&mut Node) -> &mut Vec2) {
        let push = |node: &mut Node, share: f32| {
            let change = impulse * (share * node.inverse_mass);
            *to(node) += change;
        };
        push(&mut nodes[self.edge[0] as usize], 1.0 - self.along);
        push(&mut nodes[self.edge[1] as usize], self.along);
        match nodes.get_mut(self.point as usize) {
            Some(node) => push(node, -1.0),
            None => rigid.motion -= F4::row(impulse, self.arm.perp_dot(impulse)) * rigid.inverse_masses,
        }
    }

    /// Applies the last impulses again, as far as they change the pair's speed by no more than `most`. In a pinch they
    /// would grow without end.
    #[inline(always)]
    pub fn warm_start(&mut self, nodes: &mut [Node], rigid: &mut Rigid, most: f32) {
        if self.impulses[0] > 0.0 {
            let most = most * self.masses[0];
            self.impulses = [min(self.impulses[0], most), clamp(self.impulses[1], -most, most)];
            self.apply(self.normal.rotate(self.impulses.into()), nodes, rigid, |node| &mut node.velocity);
        }
    }

    /// Takes back all but a share of the impulses that `warm_start` applied.
    pub fn relent(&mut self, nodes: &mut [Node], rigid: &mut Rigid, kept: f32) {
        let impulses = Vec2::from(self.impulses);
        self.impulses = (impulses * kept).into();
        self.apply(self.normal.rotate(impulses * (kept - 1.0)), nodes, rigid, |node| &mut node.velocity);
    }

    /// A gap may close and no more. Returns the load.
    #[inline(always)]
    pub fn solve(&mut self, nodes: &mut [Node], rigid: &mut Rigid, inverse_h: f32, surface: &Surface) -> f32 {
        let (velocity, [load, grip]) = (self.relative(nodes, rigid, |node| node.velocity), self.impulses);
        let spare =
            self.normal.dot(velocity) + max(self.separation, 0.0) * inverse_h - core::mem::take(&mut self.rebound);
        let pushed = max(load - self.masses[0] * spare, 0.0);
        if pushed + load > 0.0 {
            let slip = self.normal.perp_dot(velocity) - surface.belt;
            // Friction across a gap would turn the pair.
            let most =
                (surface.friction + surface.drag * slip * slip) * pushed * f32::from(self.separation < surface.reach);
            self.impulses = [
                min(load + surface.uptake * (pushed - load), pushed),
                clamp(grip - self.masses[1] * slip, -most, most),
            ];
            let change = Vec2::new(pushed - load, self.impulses[1] - grip);
            self.apply(self.normal.rotate(change), nodes, rigid, |node| &mut node.velocity);
        }
        pushed
    }

    /// Moves the two sides until they overlap by `push` less than they did as the sub-step began, or by no more than
    /// `slop`. A row at rest stays within that, where nothing but its impulse acts.
    #[inline(always)]
    pub fn separate(&mut self, nodes: &mut [Node], rigid: &mut Rigid, push: f32, slop: f32) {
        let (least, present) = (min(self.separation + push, -slop), self.present_separation(nodes, rigid));
        let lacking = least - present;
        self.separation = max(least, present);
        if lacking > 0.0 {
            let shift = self.normal * (lacking / self.inverse_mass(self.normal, nodes, rigid));
            self.apply(shift, nodes, rigid, |node| &mut node.place);
        }
    }
}
