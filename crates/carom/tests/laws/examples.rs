//! Shrunk scenes, as `scenes` prints them. They stay the same when the generator changes.

#![allow(unused_imports, reason = "a pasted scene may name any of these")]

use crate::curve::{Curve, Profile::*};
use crate::form::Form::*;
use crate::law::Law;
use crate::room::{Drum, Room::*};
use crate::scene::{Body, Edit::*, Joint, Link::*, Scene};
use crate::terrain::Build::*;

#[test]
fn a_ball_stays_on_a_fine_zigzag() {
    let scene = Scene {
        gravity: 980.0,
        room: Terrain(Curve { profile: Waves(1), run: 1.8061663, bend: 2.947483, tilt: 0.0 }, Polyline),
        bodies: vec![Body {
            form: Circle(10.0),
            pos: (-47.0, -253.0),
            angle: 0.0,
            vel: (175.0, 274.0),
            spin: 0.0,
            mass: 1.0,
            friction: 0.5,
            restitution: 0.0,
            bullet: false,
        }],
        joints: vec![],
        edit: (0, MakeStatic),
    };
    assert_eq!(Law::Walls.breach(&scene), None);
}

#[test]
fn a_ball_comes_out_of_a_wavy_polygon() {
    let scene = Scene {
        gravity: 980.0,
        room: Terrain(Curve { profile: Waves(3), run: 4.4819827, bend: 5.872607, tilt: 0.0 }, Polygon),
        bodies: vec![Body {
            form: Circle(23.0),
            pos: (-182.0, 7.0),
            angle: 0.0,
            vel: (0.0, 0.0),
            spin: 0.0,
            mass: 1.0,
            friction: 0.0,
            restitution: 0.0,
            bullet: false,
        }],
        joints: vec![],
        edit: (0, Unjoin),
    };
    assert_eq!(Law::Walls.breach(&scene), None);
}

#[test]
fn a_damped_elastic_ball_stops_at_the_foot_of_a_slope() {
    let scene = Scene {
        gravity: 980.0,
        room: Terrain(Curve { profile: Waves(5), run: 21.682587, bend: 0.0099829445, tilt: -3.5717487 }, Polyline),
        bodies: vec![Body {
            form: Circle(15.0),
            pos: (108.0, -217.0),
            angle: 0.0,
            vel: (0.0, 0.0),
            spin: 0.0,
            mass: 1.0,
            friction: 0.5,
            restitution: 1.0,
            bullet: false,
        }],
        joints: vec![],
        edit: (0, Unjoin),
    };
    assert_eq!(Law::Rest.breach(&scene), None);
}
