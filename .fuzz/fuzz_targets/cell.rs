//! The cells of one row: a label, a gene and a score.
#![no_main]

use predval_fuzz::{CONFIG, Depth, try_study};

libfuzzer_sys::fuzz_target!(|row: &[u8]| {
    try_study(
        CONFIG,
        &[b"class\tgene\tscore\nP\tA\t1\nB\tA\t0\n", row].concat(),
        Depth::run_one_in(200, row),
    );
});
