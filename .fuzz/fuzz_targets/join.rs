//! A sheet of names, and after a line of `%` the file that it is joined to, by date and stars too.
#![no_main]

use predval_fuzz::{Depth, try_files};

const CONFIG: &[u8] = b"
[[dataset]]
name = 'd'
path = 'sheet'
variant = { gene = 'gene', transcript = 'tx', c = 'c', p = 'p' }
label = 'class'
show = ['gene']
several_scores = 'mean'
join = [{ path = 'scores', min_matched = 0 }]
filter = [
  { column = 'date', keep = ['>= 2021-01-01'], missing = 'keep' },
  { column = 'status', stars = 1, missing = 'keep' },
]

[[predictor]]
name = 'T'
preset = 'spliceai'
column = 'score'
";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((rows, scores)) = text.split_once("%\n") else {
        return;
    };

    let sheet = format!("gene\ttx\tc\tp\tclass\tdate\tstatus\n{rows}");
    let files = [("sheet", sheet.as_bytes()), ("scores", scores.as_bytes())];
    try_files(CONFIG, &files, Depth::run_one_in(200, text.as_bytes()));
});
