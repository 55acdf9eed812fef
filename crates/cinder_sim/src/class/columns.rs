//! Which components the particles of a class need.

use cinder_effect::{Action, Among, Class, Event, Link, Look, Motion, Origin, Recipient, Scalar};

use crate::{
    storage::Columns,
    value::{Reads, more_places},
};

pub(super) fn motion_of(class: &Class) -> Motion {
    let is_decal = class.look.as_ref().is_some_and(Look::is_decal);
    match (is_decal, class.rides_link) {
        (true, _) => Motion::Still,
        (false, true) => Motion::Manual,
        (false, false) => class.motion,
    }
}

fn uses_link(class: &Class, reads: Reads) -> bool {
    let sends =
        |to| class.actions().any(|action| matches!(action, Action::Send(whom, _) if *whom == to));
    let is_target = match &class.seek {
        Some(seek) => seek.among == Among::Link,
        None => reads.target || sends(Recipient::Target),
    };
    is_target
        || class.rides_link
        || sends(Recipient::Link)
        || class.on.contains_key(&Event::LinkLost)
        || class.all_emitters().any(|emitter| emitter.link == Link::ParentsLink)
}

pub(super) fn columns_for(class: &Class, reads: Reads) -> Columns {
    let does = |wanted: fn(&Action) -> bool| class.actions().any(wanted);
    let look = class.look.as_ref();
    let splits = does(|action| matches!(action, Action::Split { .. }));
    Columns {
        particles: true,
        steps: true,
        ages: true,
        lifetimes: true,
        positions: true,
        velocities: motion_of(class) != Motion::Still,
        orientations: class.oriented
            || class.tumble.is_some()
            || look.is_some_and(Look::needs_axes),
        sizes: look.is_some(),
        tints: look.is_some(),
        rolls: look.is_some_and(|look| look.roll != Scalar::ZERO || look.spin != Scalar::ZERO),
        frames: look.is_some_and(|look| look.flipbook.frame_count() > 1),
        start_velocities: motion_of(class) == Motion::Trapezoid,
        variables: !class.variables.is_empty(),
        more_variables: more_places(class) > 0,
        timers: !class.emitters.is_empty(),
        switches: !class.switched_off.is_empty()
            || does(|action| matches!(action, Action::Switch(..))),
        fade_rates: does(|action| matches!(action, Action::FadeOut(_))),
        links: uses_link(class, reads),
        targets: class.seek.as_ref().is_some_and(|seek| seek.among != Among::Link),
        newest: reads.newest
            || class.all_emitters().any(|emitter| matches!(emitter.link, Link::Newest(_)))
            || does(|action| matches!(action, Action::Send(Recipient::Newest(_), _))),
        off_path: does(|action| matches!(action, Action::Orbit { .. })),
        victims: does(|action| matches!(action, Action::Damage { once: true, .. })),
        sounds: does(|action| matches!(action, Action::LoopSound(_))),
        croppings: look.is_some_and(|look| look.crop.is_some()),
        anchors: class.attached,
        origins: class.origin != Origin::Player
            && (reads.time || class.places_things() || splits || class.children().next().is_some()),
        generations: splits,
        strands: look.is_some_and(|look| look.ribbon.is_some()),
        glows: class.light.is_some(),
        look_seeds: splits && look.is_some(),
        perches: class.attached
            || does(|action| matches!(action, Action::Stick))
            || look.is_some_and(Look::is_decal),
    }
}
