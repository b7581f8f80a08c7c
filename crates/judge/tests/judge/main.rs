//! The checker, the generator, and the emitted programs compiled as the judges would.

mod checker;
mod programs;
mod reference;
mod toolchain;

use fifteen_judge::Judge;

fn judge(id: &str) -> &'static Judge {
    Judge::find(id).unwrap()
}
