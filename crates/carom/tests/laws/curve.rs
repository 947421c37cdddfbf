//! A curve of straight segments, from left to right.

use crate::support::Dice;
use glam::DVec2;

/// No segment is steeper than this many degrees. Where the curve would be, it goes on straight.
const STEEPEST: f32 = 60.0;
const LEAST_WIDTH: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Hollow,
    Crest,
    /// Hollows and crests by turns, each of this many segments.
    Waves(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub profile: Profile,
    /// The width of each segment.
    pub run: f32,
    /// Degrees from one segment to the next.
    pub bend: f32,
    /// Degrees by which the whole descends.
    pub tilt: f32,
}

impl Curve {
    /// Segments are 1 to 100 px long, and bend by 0.001 to 30 degrees.
    pub fn random(dice: &mut Dice) -> Self {
        let (run, bend) = (dice.log_range(1.0, 100.0), dice.log_range(0.001, 30.0));
        let longest_wave = (2.0 * STEEPEST / bend).min(LEAST_WIDTH / run);
        let waves = Profile::Waves(dice.log_range(1.0, longest_wave).round() as u32);
        let profile = dice.pick(&[Profile::Hollow, Profile::Hollow, Profile::Crest, waves, waves]);
        let tilt = dice.maybe(0.4, |dice| dice.range(-25.0, 25.0)).unwrap_or(0.0);
        let curve = Self { profile, run, bend, tilt };
        let longest = curve.points().windows(2).map(|ends| ends[0].distance(ends[1])).fold(0.0, f64::max);
        Self { run: run * (100.0 / longest as f32).min(1.0), ..curve }
    }

    /// An odd number, with the middle one at the origin.
    pub fn points(&self) -> Vec<DVec2> {
        let half = (0.5 * LEAST_WIDTH / self.run).ceil().max(3.0) as i32;
        let mut points = vec![DVec2::ZERO];
        for segment in -half..half {
            let step = DVec2::new(1.0, libm::tan(self.descent(segment).to_radians())) * f64::from(self.run);
            points.push(points[points.len() - 1] + step);
        }
        let middle = points[half as usize];
        points.iter().map(|&point| point - middle).collect()
    }

    /// In degrees. Segment 0 starts at the origin.
    fn descent(&self, segment: i32) -> f64 {
        let along = f64::from(segment) + 0.5;
        let bends = match self.profile {
            Profile::Hollow => -along,
            Profile::Crest => along,
            Profile::Waves(segments) => {
                let length = f64::from(segments);
                (f64::from(segment + segments as i32 / 2).rem_euclid(2.0 * length) - length).abs() - 0.5 * length
            }
        };
        (f64::from(self.tilt) + bends * f64::from(self.bend)).clamp((-STEEPEST).into(), STEEPEST.into())
    }
}
