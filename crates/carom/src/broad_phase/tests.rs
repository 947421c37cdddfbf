//! Holds pairs, queries and rays to brute force under random edits.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
enum Edit {
    Put { id: u32, aabb: Aabb, fixed: bool },
    Nudge { id: u32, by: Vec2 },
    Remove(u32),
}

/// Mostly of one size, often on whole numbers so that edges coincide, and now and then huge or tiny.
fn aabb() -> impl Strategy<Value = Aabb> {
    let place = || prop_oneof![-30.0..30.0f32, (-30..30).prop_map(|whole| whole as f32)];
    let size =
        || prop_oneof![20 => 1.0..4.0f32, 10 => Just(2.0), 2 => 0.0..0.01f32, 2 => 10.0..80.0f32, 1 => Just(1e7)];
    (place(), place(), size(), size())
        .prop_map(|(x, y, width, height)| Aabb::new(Vec2::new(x, y), Vec2::new(x + width, y + height)))
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        4 => (0..200u32, aabb(), any::<bool>()).prop_map(|(id, aabb, fixed)| Edit::Put { id, aabb, fixed }),
        3 => (0..200u32, -2.0..2.0f32, -2.0..2.0f32).prop_map(|(id, x, y)| Edit::Nudge { id, by: Vec2::new(x, y) }),
        1 => (0..200u32).prop_map(Edit::Remove),
    ]
}

fn meet(a: Aabb, b: Aabb) -> bool {
    a.min().x <= b.max().x && b.min().x <= a.max().x && a.min().y <= b.max().y && b.min().y <= a.max().y
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn finds_exactly_what_brute_force_finds(rounds in prop::collection::vec((prop::collection::vec(edit(), 0..80), aabb(), -3.2..3.2f32), 1..14)) {
        let (mut phase, mut boxes, mut known) = (BroadPhase::default(), BTreeMap::new(), BTreeSet::<[u32; 2]>::new());
        for (edits, area, heading) in rounds {
            for edit in edits {
                match edit {
                    Edit::Put { id, aabb, fixed } => match boxes.get_mut(&id) {
                        Some((held, _)) => {
                            phase.update(id, aabb);
                            *held = aabb;
                        }
                        None => {
                            phase.insert(id, aabb, fixed);
                            boxes.insert(id, (aabb, fixed));
                        }
                    },
                    Edit::Nudge { id, by } => if let Some((held, _)) = boxes.get_mut(&id) {
                        *held = Aabb::new(held.min() + by, held.max() + by);
                        phase.update(id, *held);
                    },
                    Edit::Remove(id) => if boxes.remove(&id).is_some() {
                        phase.remove(id);
                        known.retain(|pair| !pair.contains(&id));
                    },
                }
            }

            let mut found = Vec::new();
            phase.query(area, true, &mut found);
            found.sort_unstable();
            prop_assert_eq!(found, boxes.iter().filter(|(_, held)| meet(held.0, area)).map(|(&id, _)| id).collect::<Vec<_>>());

            let (direction, mut offered) = (crate::math::rotation(heading), BTreeSet::new());
            phase.cast_ray(area.min(), direction, 40.0, &mut |id, _| _ = offered.insert(id));
            for point in (0..200).map(|step| area.min() + direction * (0.2 * step as f32)) {
                let near = Aabb::new(point, point).grown(1e-3);
                prop_assert!(boxes.iter().all(|(id, held)| !held.0.contains(near) || offered.contains(id)));
            }

            let mut new = Vec::new();
            phase.find_new_pairs(&mut new, usize::MAX, &mut |_| {});
            for [a, b] in new {
                prop_assert!(known.insert([a.min(b), a.max(b)]), "a pair was reported twice");
                prop_assert!(meet(boxes[&a].0, boxes[&b].0));
            }
            known.retain(|[a, b]| meet(boxes[a].0, boxes[b].0));
            let all = boxes.iter().flat_map(|(&a, first)| boxes.range(a + 1..).map(move |(&b, second)| ([a, b], first, second)));
            let expected = all.filter(|(_, a, b)| meet(a.0, b.0) && !(a.1 && b.1)).map(|(pair, ..)| pair);
            prop_assert_eq!(&known, &expected.collect());
        }
    }
}
