//! Sets of layers.

use cinder_effect::Layers;

use crate::{assert_errors, effect, in_class};

#[test]
fn a_list_of_layers_is_a_set() {
    let class = &effect(&in_class("layers: [31, 3, 3]")).classes["é"];
    assert_eq!(class.layers, Layers::only(3).with(31));
    assert_eq!(Vec::from(class.layers), [3, 31]);
    assert_eq!(class.hits_layers, Layers::ALL);
}

#[test]
fn sets_meet_when_they_share_a_layer() {
    let pair = Layers::only(1).with(2);
    assert!(pair.meets(Layers::only(2)));
    assert!(!pair.without(2).meets(Layers::only(2)));
    assert!(!Layers::ALL.meets(Layers::NONE));
    assert_eq!(Layers::only(32), Layers::NONE);
}

#[test]
fn a_faulty_layer_is_placed() {
    assert_errors(
        in_class,
        &[
            ("layers: [0, §32, 1]", "there is no layer 32; they run from 0 to 31"),
            ("hits_layers: [\n§99, // ]\n]", "there is no layer 99"),
            ("layers: [§-1]", "out of bounds"),
            ("layers: [§1.5]", "a whole number"),
            ("layers: [§\"water\"]", "a whole number"),
            ("layers: §3", "expected opening `[`"),
        ],
    );
}
