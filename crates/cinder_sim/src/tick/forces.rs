use super::pass::Pass;
use crate::{
    modifier::Force,
    run::{Moment, Run},
};

/// Applies each class's fields and attractors, and then the game's fields.
pub fn apply_attractors(mut pass: Pass) {
    let has_fields = !pass.workers.fields.is_empty();
    pass.run(
        |class| !class.attractors.is_empty() || (has_fields && class.feels_fields()),
        |run| run.attract(),
    );
}

/// Applies each class's other modifiers, in their written order.
pub fn apply_forces(mut pass: Pass) {
    pass.run(|class| !class.forces.is_empty(), |run| run.apply(&run.class.forces));
}

impl Run<'_> {
    pub(super) fn attract(&mut self) {
        self.apply(&self.class.attractors);
        self.apply_placed_fields();
    }

    pub(super) fn apply(&mut self, forces: &[Force]) {
        let steps = self.steps();
        for force in forces {
            force(self, &Moment { dt: &steps, ..Moment::END });
        }
    }
}
