//! A body's shapes, checked, cut into pieces and weighed. Making one changes nothing, so an edit that fails here
//! leaves the world as it was.

use super::{BodyType, Record, Tuning};
use crate::error::{self, Result};
use crate::geometry::{Figure, Moments};

pub(crate) struct Blueprint {
    /// One for each shape.
    pub figures: Vec<Figure>,
    /// The record that it was made from, with the mass and area filled in.
    pub record: Record,
}

impl Blueprint {
    pub fn new(mut record: Record, tuning: &Tuning) -> Result<Self> {
        error::positive(record.scale, "scale")?;
        // The shapes' sizes usually bound it, but a body may have none, and its joints' anchors are scaled too.
        error::within((1e-10..=1e10).contains(&record.scale), "scale", "1e-10 to 1e10")?;
        error::within(record.shapes.len() <= 65_536, "shapes", "65,536 shapes")?;
        record.options.validate()?;
        let mut figures = Vec::with_capacity(record.shapes.len());
        // Of the solid shapes and of the sensors: by density, and by area alone.
        let mut totals = [[Moments::default(); 2]; 2];
        for shape in record.shapes.iter() {
            shape.options.validate()?;
            let (figure, options) =
                (Figure::new(shape, record.scale, tuning.lengths())?, shape.options.or(&record.options));
            let [weighted, plain] = &mut totals[usize::from(options.sensor == Some(true))];
            weighted.add(&figure.moments, f64::from(options.density.unwrap_or(1.0)));
            plain.add(&figure.moments, 1.0);
            figures.push(figure);
        }

        // A foot or a head sensor must not tip its body over, so sensors count only where nothing else does.
        let [weighted, plain] = if totals[0][1].area > 0.0 { totals[0] } else { totals[1] };
        (record.centroid, record.gyration) = if weighted.area > 0.0 { weighted.spread() } else { plain.spread() };
        record.area = plain.area as f32;
        record.natural_mass = (weighted.area / f64::from(tuning.meter) / f64::from(tuning.meter)) as f32;
        if record.body_type == BodyType::Dynamic {
            error::require(record.area > 0.0, "shapes", "a list with some area, on a dynamic body")?;
        }
        record.check_mass(record.stated_mass)?;
        Ok(Self { figures, record })
    }
}
