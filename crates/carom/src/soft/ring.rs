//! What holds a ring of points in shape.
//!
//! The *spring* is shape matching (Müller and others). With `d` a point's displacement from the rest shape, laid over the
//! body where it fits best, the energy is `½·ω²·(Σ m·d² + Σ κ·(d' - d)²)`, where `d'` is the next point's. That is
//! convex in `d`, so the outline has no other shape to get stuck in, whatever has been done to it. It is solved
//! implicitly and exactly. *Pressure* is one more spring, on the area.
//!
//! A spring that could bear any load would store that load's energy in a light body, and shoot it out. So a great load is
//! borne by *limits* on `d`, on the area and on the edges, which stop the crush and never push back.
//!
//! All of them act on the wobble alone: the body's momentum and spin are taken out first and put back afterwards.

use super::rest::{RestPoint, RestShape};
use crate::math::{Aabb, F4, Row, Vec2, clamp, inverse, max, min, unrotate};
use crate::tuning::Tuning;
use core::ops::Range;

/// Of the spring. It wobbles a few times and stops. One that has been held crushed comes back slowly, and does not leap.
const DAMPING_RATIOS: [f32; 2] = [0.2, 3.0];
/// A point stays within this share of the body's size of its place in the rest shape.
const MAX_DISPLACEMENT: f32 = 0.35;
/// A limit acts on velocities, and a spin of a radian a sub-step gets round it. No point ends farther than this from its place.
const TEARING_DISPLACEMENT: f32 = 1.5;
/// The spring and pressure push the outline no harder than this many times the body's weight in all.
const MAX_SPRING: f32 = 40.0;
const MAX_PRESSURE: f32 = 200.0;
/// In metres a second: a limit carries no more than this change in speed from one sub-step to the next. Past that it
/// gives way, so a press flattens the body and does not burst it.
const MAX_RESTRAINT: f32 = 20.0;
/// An edge keeps this share of its length along its direction in the rest shape, so that the outline does not double back.
/// That limit is for creases, and gives way at this many metres a second.
const LEAST_EDGE: f32 = 0.1;
const MAX_STRUT: f32 = 5.0;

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
    /// The speed that its limit takes from it in a sub-step.
    pub restraint: f32,
    /// For a unit of mass, the impulse of the limit on the edge to the next node.
    pub strut: f32,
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
    /// Its motion as a rigid body.
    pub motion: F4,
    /// As `measure` found them. The turn lays the rest shape over the nodes, and the stir is the greatest speed of a node
    /// against the velocity in `motion`.
    pub center: Vec2,
    pub gyration: f32,
    pub turn: Vec2,
    pub stir: f32,
    /// Of the nodes.
    pub bounds: Option<Aabb>,
    pub pressures: [f32; 2],
    pub exit: Vec2,
    /// Whether anything but gravity has acted on it in this step.
    pub is_held: bool,
    pub is_dragged: bool,
    /// Whether it is, or may soon be, so far out of shape that opposite sides could meet.
    pub is_squashed: bool,
    /// As the step began: whether the outline crossed itself, and whether it did that or touched itself from the inside.
    pub is_crossed: bool,
    pub is_pinched: bool,
    /// The share of their last impulses with which its limits start this sub-step.
    pub kept: f32,
    /// Whether a limit bore anything in the last sub-step.
    pub is_crushed: bool,
    /// The greatest displacement of a point in the last sub-step.
    pub deformation: f32,
    /// The greatest speed that a limit or a load took from a point in a sub-step, and went on taking.
    pub strain: f32,
    /// The spring's damping over its stiffness: of the pull on each point, and of the edges.
    lags: [f32; 2],
}

impl Ring {
    /// Factors the spring's equations, which are tridiagonal but for two corners, for sub-steps of `h`.
    pub fn factor(&mut self, nodes: &mut [Node], rest: &RestShape, fatigue: f32, h: f32) {
        let (rate, ratio) =
            (rest.shape_rate, DAMPING_RATIOS[0] + (DAMPING_RATIOS[1] - DAMPING_RATIOS[0]) * fatigue * fatigue);
        // A contact moves one point, and its neighbours follow some sub-steps late. The edges' damping must outweigh that.
        let (lag, coupling) = (h + 2.0 * ratio / rate, 0.25 * h * rate * rest.size / rest.spacing);
        self.lags = [lag, max(lag, 4.0 * h * coupling * coupling)];
        let [own, edge] = self.lags.map(|lag| h * lag * rate * rate);
        let (last, tension) = (nodes.len() - 1, |index: usize| edge * rest.points[index].tension);
        let diagonal =
            |index: usize, before: usize| rest.points[index].share * (1.0 + own) + tension(before) + tension(index);
        let (mut pivot, mut corner, mut border) = (diagonal(0, last), diagonal(last, last - 1), -tension(last));
        for (index, node) in nodes[..last].iter_mut().enumerate() {
            let is_inner = index + 1 < last;
            let (next, far) = if is_inner { (-tension(index), border) } else { (0.0, border - tension(index)) };
            let scale = 1.0 / pivot;
            node.factors = [next * scale, far * scale, scale];
            corner -= far * node.factors[1];
            // Denormal numbers are slow, and the border would decay into them.
            border = if far.abs() > 1e-12 { -far * node.factors[0] } else { 0.0 };
            pivot = diagonal(index + 1, index) - next * node.factors[0];
        }
        nodes[last].factors = [0.0, 0.0, 1.0 / corner];
    }

    /// Finds the centre, the inertia, the turn and the stir, and then lets the forces act for `h`.
    #[inline(never)]
    pub fn measure(&mut self, nodes: &mut [Node], rest: &RestShape, h: f32) {
        // The shares do not add up to one exactly, so the sums are of what has changed.
        let (mut shift, mut turn, mut square, mut stir) = (Vec2::ZERO, Vec2::ZERO, 0.0, 0.0);
        let (center, velocity) = (self.center, self.motion.linear());
        for (node, point) in nodes.iter_mut().zip(&rest.points) {
            let arm = node.place - center;
            let moment = arm * node.share;
            (shift, square, turn) = (shift + moment, square + moment.dot(arm), turn + unrotate(point.fit, arm));
            stir = max(stir, node.velocity.distance_squared(velocity));
            (node.start, node.velocity) = (node.place, node.velocity + node.acceleration * h);
        }
        (self.center, self.gyration) = (center + shift, square - shift.length_squared());
        (self.turn, self.stir) = ((turn / rest.area).normalize_or(Vec2::X), stir.sqrt());
    }

    /// Draws the points in toward the rest shape if any is about to be torn off. The centre stays where it is.
    pub fn keep_whole(&mut self, nodes: &mut [Node], rest: &RestShape) {
        let most = TEARING_DISPLACEMENT * rest.size;
        if self.bounds.is_some_and(|bounds| bounds.size().max_element() > 2.0 * most) {
            let (center, turn) = (self.center, self.turn);
            let goals = || rest.points.iter().map(|point| center + turn.rotate(point.place));
            let farthest = nodes.iter().zip(goals()).map(|(node, goal)| node.place.distance(goal)).fold(0.0, max);
            if farthest > most {
                nodes
                    .iter_mut()
                    .zip(goals())
                    .for_each(|(node, goal)| node.place = goal + (node.place - goal) * (most / farthest));
                self.gyration = nodes.iter().map(|node| node.place.distance_squared(center) * node.share).sum();
                self.bound(nodes);
            }
        }
    }

    pub fn bound(&mut self, nodes: &[Node]) {
        self.bounds = Some(nodes.iter().fold(Aabb::EMPTY, |all, node| all.union(Aabb::new(node.place, node.place))));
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
        let (rotation, reach) = (self.turn, MAX_DISPLACEMENT * rest.size);
        let most = MAX_RESTRAINT * tuning.meter;
        let kept = self.kept;
        self.pressures[1] = min(self.pressures[1] * kept, 0.5 * most / rest.swelling.sqrt());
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
            if node.restraint > 0.0 {
                // Nothing bounds a pull as a body's thickness bounds a press, so the limit hardens as it is passed.
                let (direction, length) = node.displacement.normalize_and_length();
                let far = max(0.5 * length / reach, 1.0);
                node.restraint = min(most * (far * far) * (far * far), node.restraint * clamp(far - 1.0, kept, 1.0));
                node.velocity -= direction * node.restraint;
                is_restrained = true;
            }
        }
        let mut is_strutted = false;
        for index in (0..nodes.len()).filter(|_| self.is_squashed) {
            let most = MAX_STRUT * tuning.meter * nodes[index].share;
            nodes[index].strut = min(nodes[index].strut * kept, most);
            if nodes[index].strut > 0.0 {
                let (next, along, _) = self.rest_edge(index, rest);
                spread(nodes, [index, next], along * nodes[index].strut);
                is_strutted = true;
            }
        }
        if is_restrained || is_strutted {
            self.add_motion(nodes, -self.rigid_motion(nodes));
        }
        (self.deformation, self.is_crushed) = (farthest.sqrt(), is_restrained || self.pressures[1] > 0.0);
        let (rate, stray) = self.spring(nodes, rest, h, self.firmness(nodes, rest, tuning));
        let swell = self.press(rest, [area, rate, swelling], h, tuning) * self.mass;
        let is_far = is_restrained || self.deformation + 2.0 * h * self.stir > reach;
        let is_limited = is_far || self.is_squashed;
        let (motion, center) = (if is_limited { -stray } else { self.motion - stray }, self.center);
        for node in nodes.iter_mut() {
            node.velocity += node.outward * (node.inverse_mass * swell) + motion.at(node.place - center);
        }
        if is_limited {
            if self.is_squashed {
                self.solve_struts(nodes, rest, h);
            }
            for node in nodes.iter_mut().filter(|_| is_far) {
                let (direction, length) = node.displacement.normalize_and_length();
                let excess = direction.dot(node.velocity) - max(reach - length, 0.0) / h;
                let load = max(node.restraint + excess, 0.0);
                self.strain = max(self.strain, min(load, node.restraint));
                node.velocity -= direction * (load - core::mem::replace(&mut node.restraint, load));
            }
            self.add_motion(nodes, self.motion - self.rigid_motion(nodes));
        }
    }

    /// The node that an edge ends at, and the edge's direction and length in the rest shape, as that lies over the ring.
    #[inline(always)]
    fn rest_edge(&self, index: usize, rest: &RestShape) -> (usize, Vec2, f32) {
        let next = if index + 1 == rest.points.len() { 0 } else { index + 1 };
        (next, self.turn.rotate(rest.points[index].along), rest.points[index].length)
    }

    fn solve_struts(&self, nodes: &mut [Node], rest: &RestShape, h: f32) {
        for index in 0..nodes.len() {
            let (next, along, length) = self.rest_edge(index, rest);
            let (from, to) = (&nodes[index], &nodes[next]);
            let room = max(along.dot(to.place - from.place) - LEAST_EDGE * length, 0.0);
            let spare = along.dot(to.velocity - from.velocity) * h + room;
            if spare < 0.0 || from.strut > 0.0 {
                let strut = max(from.strut - spare / h * from.share * to.share / (from.share + to.share), 0.0);
                let change = strut - core::mem::replace(&mut nodes[index].strut, strut);
                spread(nodes, [index, next], along * change);
            }
        }
    }

    /// The share of its force that the spring exerts. It is one up to a strain, and falls as that is passed, so that the
    /// energy grows only in step with the strain from there on.
    fn firmness(&self, nodes: &[Node], rest: &RestShape, tuning: &Tuning) -> f32 {
        let most = MAX_SPRING * tuning.felt_gravity() / (rest.shape_rate * rest.shape_rate);
        if 2.0 * self.deformation < most {
            return 1.0;
        }
        let nexts = nodes[1..].iter().chain(nodes);
        let energy = |((node, next), point): ((&Node, &Node), &RestPoint)| {
            node.displacement.length_squared() * point.share
                + node.displacement.distance_squared(next.displacement) * point.tension
        };
        most / max(nodes.iter().zip(nexts).zip(&rest.points).map(energy).sum::<f32>().sqrt(), most)
    }

    /// Solves `(M + h·C)·Δv = -h·(K·d + C·v)`, where the damping `C` has the implicit part of `K` in it. Returns the
    /// rate at which the area then grows, and the motion as a rigid body that has crept in.
    fn spring(&self, nodes: &mut [Node], rest: &RestShape, h: f32, firmness: f32) -> (f32, F4) {
        let (last, gain, [own, edge]) = (nodes.len() - 1, -h * rest.shape_rate * rest.shape_rate, self.lags);
        let stretch = |node: &Node| node.displacement * firmness + node.velocity * edge;
        let closing = (stretch(&nodes[0]) - stretch(&nodes[last])) * rest.points[last].tension;
        let (mut before, mut carried, mut border, mut own_stretch) =
            (closing, Vec2::ZERO, Vec2::ZERO, stretch(&nodes[0]));
        for (index, point) in rest.points[..last].iter().enumerate() {
            let next = stretch(&nodes[index + 1]);
            let (after, node) = ((next - own_stretch) * point.tension, &mut nodes[index]);
            node.change =
                ((node.displacement * firmness + node.velocity * own) * node.share + before - after) * gain - carried;
            (before, carried, own_stretch) = (after, node.change * node.factors[0], next);
            border += node.change * node.factors[1];
        }
        let node = &mut nodes[last];
        node.change =
            ((node.displacement * firmness + node.velocity * own) * node.share + before - closing) * gain - border;
        let far = node.change * node.factors[2];
        let (mut next, mut rate, mut velocity, mut spin, center) = (Vec2::ZERO, 0.0, Vec2::ZERO, 0.0, self.center);
        for node in nodes.iter_mut().rev() {
            next = node.change * node.factors[2] - far * node.factors[1] - next * node.factors[0];
            node.velocity += next;
            let momentum = node.velocity * node.share;
            (rate, velocity) = (rate + node.outward.dot(node.velocity), velocity + momentum);
            spin += (node.place - center).perp_dot(momentum);
        }
        (rate, F4::row(velocity, spin * inverse(self.gyration)))
    }

    /// Solves pressure and the limit on the area, whose last impulses have acted already, and returns the change in them.
    fn press(&mut self, rest: &RestShape, [area, rate, swelling]: [f32; 3], h: f32, tuning: &Tuning) -> f32 {
        let [spring, limit] = self.pressures;
        let rate = rate - swelling * spring;
        let (omega, root) = (rest.pressure_rate, rest.swelling.sqrt());
        let (stiffness, damping) = (h * omega * omega, h * omega * (2.0 + h * omega));
        // The area of an outline that crosses itself counts a loop twice, so more pressure than the spring can answer
        // would blow the loop up.
        let answered = if self.is_crossed { 0.25 * rest.size * rest.shape_rate * rest.shape_rate } else { f32::MAX };
        let most = h * min(MAX_PRESSURE * tuning.felt_gravity(), answered);
        let push = clamp(stiffness * (rest.area - area) / root, -most, most);
        let spring = (push - damping * rate / root) / (root + damping * swelling / root);
        let spare = rate + swelling * spring + max(area - rest.least_area, 0.0) / h;
        let held = if self.is_crossed { 0.0 } else { max(limit - spare * inverse(swelling), 0.0) };
        self.strain = max(self.strain, min(held, limit) * root);
        let [before, _] = core::mem::replace(&mut self.pressures, [spring, held]);
        (spring - before) + (held - limit)
    }
}

/// Applies an impulse for a unit of mass to the second node, and its opposite to the first.
#[inline(always)]
fn spread(nodes: &mut [Node], [from, to]: [usize; 2], impulse: Vec2) {
    nodes[from].velocity -= impulse / nodes[from].share;
    nodes[to].velocity += impulse / nodes[to].share;
}
