//! Ties newborns to their hosts, their siblings and their targets.

use cinder_effect::{Among, Link, Targets};

use super::{Birth, Emission};
use crate::{
    ParticleClass,
    components::Flag,
    random::derive,
    run::{Moment, Run},
    ties::{Child, Sighting},
};

impl Emission {
    /// Makes the particles of one firing, for each target that it serves.
    pub(super) fn share_targets(
        &self,
        targets: Targets,
        firing: Birth,
        run: &mut Run,
        moment: &Moment,
    ) {
        let most = if targets.each || targets.in_turn { Targets::MOST } else { 1 };
        let mut best = run.best_targets(firing.host, most);
        if best.is_empty() && !targets.required {
            return self.make([firing].into_iter(), true, None, run, moment);
        }
        if targets.in_turn && !best.is_empty() {
            let first = firing.firing as usize % best.len();
            best.rotate_left(first);
        }
        for (nth, target) in (0..).zip(&best).take(if targets.each { most } else { 1 }) {
            let firing = Birth { seed: derive(firing.seed, !nth), ..firing };
            self.make([firing].into_iter(), false, Some(target), run, moment);
        }
    }

    /// The target that a birth is given, where `shared` is from [`Emission::share_targets`].
    pub(super) fn given(
        &self,
        shared: Option<&Sighting>,
        host: usize,
        run: &Run,
    ) -> Option<Sighting> {
        if self.targets.is_some() { shared.copied() } else { run.batch.target(host) }
    }

    /// For the last rows that `class` has in the outbox, which are these births.
    pub(super) fn tie(
        &self,
        class: &ParticleClass,
        births: &[Birth],
        shared: Option<&Sighting>,
        run: &mut Run,
    ) {
        let links = class.columns.links && self.link != Link::None;
        let place = self.place.filter(|_| run.class.columns.newest);
        if !(links || class.columns.targets || place.is_some()) {
            return;
        }
        let given: Vec<_> =
            births.iter().map(|birth| self.given(shared, birth.host, run)).collect();
        let (hosts, rows) = (&mut run.batch, run.outbox.births.touch(class.id));
        let born = rows.batch(rows.len() - births.len());
        for (row, &Birth { host, .. }) in births.iter().enumerate() {
            if links {
                born.links[row].0 = match self.link {
                    Link::None => None,
                    Link::ParentsLink => hosts.link(host),
                    Link::Newest(index) => hosts.newest[host].0[index].seen,
                    Link::Parent => {
                        run.class.mark(&mut hosts.particles[host], Flag::Watched);
                        Some(hosts.sighting(host, run.class.moves()))
                    }
                };
            }
            match class.seek.as_ref().map(|seek| &seek.among) {
                Some(Among::Given) => born.targets[row].0 = given[row],
                Some(Among::HostsTarget) => born.targets[row].0 = hosts.target(host),
                _ => {}
            }
            if let Some(place) = place {
                class.mark(&mut born.particles[row], Flag::Watched);
                let born_at = hosts.ages[host].0 - born.ages[row].0;
                hosts.newest[host].0[place] =
                    Child { seen: Some(born.sighting(row, class.moves())), born_at };
            }
        }
    }
}
