//! The seeded simulations behind `docs/methods.md`: `cargo run --release --example coverage`,
//! with the names of any tables to limit it to.

mod alternatives;
mod bands;
mod calibration;
mod criteria;
mod findings;
mod intervals;
mod margins;
mod shapes;
mod simulation;
mod verdict_table;

fn main() {
    let tables: [(&str, fn()); 7] = [
        ("intervals", intervals::print),
        ("criteria", criteria::print),
        ("bands", bands::print),
        ("calibration", calibration::print),
        ("findings", findings::print),
        ("alternatives", alternatives::print),
        ("margins", margins::print),
    ];

    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (name, print) in tables {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            print();
        }
    }
}
