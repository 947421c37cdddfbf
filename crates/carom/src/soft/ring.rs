//! What holds a ring of points in shape.
//!
//! The *spring* is shape matching (Müller and others). With `d` a point's displacement from the rest shape, laid over the
//! body where it fits best, the energy is `½·ω²·(Σ m·d² + Σ κ·(d' - d)²)`, where `d'` is the next point's. That is
//! convex in `d`, so the outline has no other shape to get stuck in, whatever has been done to it. It is solved
//! implicitly and exactly. *Pressure* is one more spring, on the area.
//!
//! A spring that could bear any load would store that load's energy in a light body, and shoot it out. So a great load is
//! borne by *limits* on `d` and on the area, which stop the crush and never push back.
//!
//! All of them act on the wobble alone: the body's momentum and spin are taken out first and put back afterwards.

use super::rest::RestShape;
use crate::math::{Aabb, F4, Row, Vec2, clamp, inverse, max, min, unrotate};
use crate::tuning::Tuning;
use core::ops::Range;

/// Of the spring. It wobbles a few times and stops.
const DAMPING_RATIO: f32 = 0.2;
/// A point stays within this share of the body's size of its place in the rest shape.
const MAX_DISPLACEMENT: f32 = 0.35;
/// Pressure pushes the outline no harder than this many times the body's weight in all.
const MAX_PRESSURE: f32 = 200.0;
/// In metres a second: a limit carries no more than this change in speed from one sub-step to the next. Past that it
/// gives way, so a press flattens the body and does not burst it.
const MAX_RESTRAINT: f32 = 30.0;

/// A limit carries only this share of a rise in its load into the next sub-step, but all of a fall. So it gives back less
/// than it took, and a heavy load does not bounce on it.
const RISE: f32 = 0.5;

/// A point in a step. It is in world axes, about where the body's centre was when the step began.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub place: Vec2,
    pub velocity: Vec2,
    pub inverse_mass: f32,
    pub share: f32,
    /// Its place as the sub-step began.
    pub start: Vec2,
    pub acceleration: Vec2,
    /// The velocity that its limit takes from it in a sub-step, along its displacement and across that.
    pub restraint: Vec2,
    displacement: Vec2,
    /// The area's gradient.
    outward: Vec2,
    /// The right-hand side of the spring's equations, and then their solution.
    change: Vec2,
    /// Its column of their `L·D·Lᵀ` factors: for the next point, for the last one, and one over the pivot.
    factors: [f32; 3],
}

impl Node {
    pub fn new(place: Vec2, velocity: Vec2, share: f32, mass: f32) -> Self {
        Self { place, velocity, share, inverse_mass: 1.0 / (share * mass), start: place, ..Self::default() }
    }
}

/// An awake soft body.
#[derive(Clone, Default)]
pub(super) struct Ring {
    /// In the list of soft bodies.
    pub index: usize,
    pub body: u32,
    pub nodes: Range<usize>,
    /// Where its edges begin, and whether they are up to date.
    pub first_edges: usize,
    pub has_edges: bool,
    pub origin: Vec2,
    pub mass: f32,
    pub size: f32,
    /// The distance that its points keep from all else.
    pub skin: f32,
    /// As `measure` found them. The stir is the greatest speed of a point against the centre.
    pub center: Vec2,
    pub gyration: f32,
    pub motion: F4,
    pub stir: f32,
    pub bounds: Option<Aabb>,
    pub pressures: [f32; 2],
    pub exit: Vec2,
    /// Whether anything but gravity has acted on it in this step.
    pub is_held: bool,
    pub is_dragged: bool,
    /// Whether the outline crossed or touched itself from the inside as the step began.
    pub is_pinched: bool,
    /// The greatest displacement of a point in the last sub-step.
    pub deformation: f32,
    /// The greatest speed that a limit or a load took from a point in a sub-step, and went on taking.
    pub strain: f32,
    /// The spring's damping over its stiffness: of the pull on each point, and of the edges.
    lags: [f32; 2],
}

impl Ring {
    /// Factors the spring's equations, which are tridiagonal but for two corners, for sub-steps of `h`.
    pub fn factor(&mut self, nodes: &mut [Node], rest: &RestShape, h: f32) {
        let rate = rest.shape_rate;
        // A contact moves one point, and its neighbours follow some sub-steps late. The edges' damping must outweigh that.
        let (lag, coupling) = (h + 2.0 * DAMPING_RATIO / rate, 0.25 * h * rate * rest.size / rest.spacing);
        self.lags = [lag, max(lag, 4.0 * h * coupling * coupling)];
        let [own, edge] = self.lags.map(|lag| h * lag * rate * rate);
        let (last, tension) = (nodes.len() - 1, |index: usize| edge * rest.points[index].tension);
        let diagonal =
            |index: usize, before: usize| rest.points[index].share * (1.0 + own) + tension(before) + tension(index);
        let (mut pivot, mut corner, mut border) = (diagonal(0, last), diagonal(last, last - 1), -tension(last));
        for (index, node) in nodes[..last].iter_mut().enumerate() {
            let is_inner = index + 1 < last;
            let (next, far) = if is_inner { (-tension(index), border) } else { (0.0, border - tension(index)) };
            node.factors = [next / pivot, far / pivot, 1.0 / pivot];
            corner -= far * node.factors[1];
            // Denormal numbers are slow, and the border would decay into them.
            border = if far.abs() > 1e-12 { -far * node.factors[0] } else { 0.0 };
            pivot = diagonal(index + 1, index) - next * node.factors[0];
        }
        nodes[last].factors = [0.0, 0.0, 1.0 / corner];
    }

    /// Finds the centre, the inertia, the box, the mean motion and the stir.
    pub fn measure(&mut self, nodes: &[Node]) {
        // The shares do not add up to one exactly, so the sums are of what has changed.
        let (mut center, mut velocity, mut bounds) = (Vec2::ZERO, Vec2::ZERO, Aabb::EMPTY);
        let (first, first_velocity) = (nodes[0].place, nodes[0].velocity);
        for node in nodes {
            center += (node.place - first) * node.share;
            velocity += (node.velocity - first_velocity) * node.share;
            bounds = bounds.union(Aabb::new(node.place, node.place));
        }
        (center, velocity) = (center + first, velocity + first_velocity);
        let (mut spin, mut gyration, mut stir) = (0.0, 0.0, 0.0);
        for node in nodes {
            let (arm, own) = (node.place - center, node.velocity - velocity);
            spin += arm.perp_dot(own) * node.share;
            gyration += arm.length_squared() * node.share;
            stir = max(stir, own.length_squared());
        }
        (self.center, self.gyration, self.stir, self.bounds) = (center, gyration, stir.sqrt(), Some(bounds));
        self.motion = F4::row(velocity, spin * inverse(gyration));
    }

    /// The turn that lays the rest shape over the nodes.
    pub fn fit(&self, nodes: &[Node], rest: &RestShape) -> Vec2 {
        let turns = nodes.iter().zip(&rest.points).map(|(node, point)| unrotate(point.fit, node.place - self.center));
        (turns.sum::<Vec2>() / rest.area).normalize_or(Vec2::X)
    }

    /// The motion as a rigid body that is in the nodes' velocities.
    pub fn rigid_motion(&self, nodes: &[Node]) -> F4 {
        let (mut velocity, mut spin, base) = (Vec2::ZERO, 0.0, nodes[0].velocity);
        for node in nodes {
            let momentum = (node.velocity - base) * node.share;
            velocity += momentum;
            spin += (node.place - self.center).perp_dot(momentum);
        }
        F4::row(base + velocity, spin * inverse(self.gyration))
    }

    pub fn add_motion(&self, nodes: &mut [Node], motion: F4) {
        nodes.iter_mut().for_each(|node| node.velocity += motion.at(node.place - self.center));
    }

    /// Solves the springs and the limits for a sub-step of `h`, and leaves the ring with its `motion`, of which `present`
    /// is in the nodes' velocities now.
    #[inline(never)]
    pub fn solve(&mut self, nodes: &mut [Node], rest: &RestShape, present: F4, h: f32, tuning: &Tuning) {
        let (rotation, reach) = (self.fit(nodes, rest), MAX_DISPLACEMENT * rest.size);
        let most = MAX_RESTRAINT * tuning.meter;
        self.pressures[1] = min(self.pressures[1], most / rest.swelling.sqrt());
        let (mut before, pressure) = (nodes[nodes.len() - 1].place, self.pressures[0] + self.pressures[1]);
        let (mut area, mut swelling, mut farthest, mut is_restrained) = (0.0, 0.0, 0.0, false);
        for index in 0..nodes.len() {
            let after = nodes[if index + 1 == nodes.len() { 0 } else { index + 1 }].place;
            let node = &mut nodes[index];
            let arm = node.place - self.center;
            node.outward = (core::mem::replace(&mut before, node.place) - after).perp() * 0.5;
            node.displacement = arm - rotation.rotate(rest.points[index].place);
            let swell = node.outward * (node.inverse_mass * self.mass);
            node.velocity += swell * pressure - present.at(arm);
            area += 0.5 * node.outward.dot(arm);
            swelling += node.outward.dot(swell);
            farthest = max(farthest, node.displacement.length_squared());
            if node.restraint.x > 0.0 {
                // Nothing bounds a pull as a body's thickness bounds a press, so the limit hardens as it is passed.
                let (direction, length) = node.displacement.normalize_and_length();
                node.restraint *= min(most * (length / reach) * (length / reach) / node.restraint.x, 1.0);
                node.velocity -= direction.rotate(node.restraint);
                is_restrained = true;
            }
        }
        if is_restrained {
            self.add_motion(nodes, -self.rigid_motion(nodes));
        }
        self.spring(nodes, rest, h);
        self.press(nodes, rest, [area, swelling], h, tuning);
        self.deformation = farthest.sqrt();
        if is_restrained || self.deformation + 2.0 * h * self.stir > reach {
            self.add_motion(nodes, -self.rigid_motion(nodes));
            for node in nodes.iter_mut() {
                let (direction, length) = node.displacement.normalize_and_length();
                let excess = direction.dot(node.velocity) - max(reach - length, 0.0) / h;
                let load = max(node.restraint.x + excess, 0.0);
                // Without friction a loaded point would rattle along its limit.
                let grip = clamp(node.restraint.y + direction.perp_dot(node.velocity), -load, load);
                self.strain = max(self.strain, min(load, node.restraint.x));
                let restraint = Vec2::new(load, grip);
                node.velocity -= direction.rotate(restraint - node.restraint);
                node.restraint = Vec2::new(carry(node.restraint.x, load), grip);
            }
        }
        self.add_motion(nodes, self.motion - self.rigid_motion(nodes));
    }

    /// Solves `(M + h·C)·Δv = -h·(K·d + C·v)`, where the damping `C` has the implicit part of `K` in it.
    fn spring(&self, nodes: &mut [Node], rest: &RestShape, h: f32) {
        let (last, gain, [own, edge]) = (nodes.len() - 1, -h * rest.shape_rate * rest.shape_rate, self.lags);
        let stretch = |node: &Node| node.displacement + node.velocity * edge;
        let closing = (stretch(&nodes[0]) - stretch(&nodes[last])) * rest.points[last].tension;
        let (mut before, mut carried, mut border) = (closing, Vec2::ZERO, Vec2::ZERO);
        for index in 0..last {
            let after = (stretch(&nodes[index + 1]) - stretch(&nodes[index])) * rest.points[index].tension;
            let node = &mut nodes[index];
            node.change = ((node.displacement + node.velocity * own) * node.share + before - after) * gain - carried;
            (before, carried) = (after, node.change * node.factors[0]);
            border += node.change * node.factors[1];
        }
        let node = &mut nodes[last];
        let force = (node.displacement + node.velocity * own) * node.share + before - closing;
        let far = (force * gain - border) * node.factors[2];
        node.velocity += far;
        let mut next = Vec2::ZERO;
        for node in nodes[..last].iter_mut().rev() {
            next = node.change * node.factors[2] - far * node.factors[1] - next * node.factors[0];
            node.velocity += next;
        }
    }

    /// Solves pressure and the limit on the area, whose last impulses are in the velocities already.
    fn press(&mut self, nodes: &mut [Node], rest: &RestShape, [area, swelling]: [f32; 2], h: f32, tuning: &Tuning) {
        let [spring, limit] = self.pressures;
        let rate = nodes.iter().map(|node| node.outward.dot(node.velocity)).sum::<f32>() - swelling * spring;
        let (omega, root) = (rest.pressure_rate, rest.swelling.sqrt());
        let (stiffness, damping) = (h * omega * omega, h * omega * (2.0 + h * omega));
        let most = h * MAX_PRESSURE * tuning.felt_gravity();
        let push = clamp(stiffness * (rest.area - area) / root, -most, most);
        let spring = (push - damping * rate / root) / (root + damping * swelling / root);
        let spare = rate + swelling * spring + max(area - rest.least_area, 0.0) / h;
        let held = max(limit - spare * inverse(swelling), 0.0);
        self.strain = max(self.strain, min(held, limit) * root);
        let change = ((spring - self.pressures[0]) + (held - limit)) * self.mass;
        nodes.iter_mut().for_each(|node| node.velocity += node.outward * (node.inverse_mass * change));
        self.pressures = [spring, carry(limit, held)];
    }
}

/// What a limit carries on, when its load has gone from `old` to `new`.
#[inline(always)]
fn carry(old: f32, new: f32) -> f32 {
    min(new, old + RISE * (new - old))
}
