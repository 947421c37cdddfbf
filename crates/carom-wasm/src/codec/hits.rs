//! Hits of rays and shape casts as records of equal length.

use crate::abi::host::index_of;
use crate::abi::reply::List;
use crate::codec::tiles;
use carom::Hit;

/// Where each value lies in a hit record.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum HitPart {
    Index,
    Shape,
    PointX,
    PointY,
    NormalX,
    NormalY,
    Distance,
    /// The column, then the row and the value, which is 0 if there is no tile.
    Tile,
    TileRow,
    TileValue,
    Length,
}

pub fn add_hit(list: &mut List, hit: &Hit) {
    let mut record = [0.0; HitPart::Length as usize];
    record[HitPart::Index as usize] = index_of(hit.body);
    record[HitPart::Shape as usize] = hit.shape as f64;
    record[HitPart::PointX as usize] = hit.point.x.into();
    record[HitPart::PointY as usize] = hit.point.y.into();
    record[HitPart::NormalX as usize] = hit.normal.x.into();
    record[HitPart::NormalY as usize] = hit.normal.y.into();
    record[HitPart::Distance as usize] = hit.distance.into();
    [record[HitPart::Tile as usize], record[HitPart::TileRow as usize], record[HitPart::TileValue as usize]] =
        tiles::numbers(hit.tile);
    list.add(&record);
}
