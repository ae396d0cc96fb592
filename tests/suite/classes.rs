//! ACMG codes, labels that rest on PP3 or BP4, and changes of class. Every sum is done by hand.

mod changes;
mod labels;
mod reading;

use crate::lab::*;

/// The totals as applied are 12, 6, 6, 6, 2, none, 2, 0, −4, 8, −9, −1 and −6.
const DATA: &str = "id,class,score,codes,lab
p1,P,0.95,PVS1; PS3,L1
p2,LP,0.5,PS3; PM2_Supporting; PP3,L2
p3,LP,0.95,PM1; PP3_Strong,L3
p4,LP,,PS3 PM2sup PP3,L4
p5,P,0.7,PM2,L5
p6,P,0.1,,L6
u1,VUS,0.95,PM2,L7
u2,VUS,0.7,BP1; PP3,L8
n1,,0.1,BS1,L9
n2,not provided,0.5,PS3; PS4,L10
b1,B,0.95,BA1; BP4,L11
b2,LB,0.5,BP4,L12
b3,LB,0.1,BS1; BS2_Supporting; BP1,L13
";

const CODED: &str = "variant = ['id']\ncodes = 'codes'\nshow = 'lab'";

const POLICIES: &str = "
[[policy]]
name = 'SOP'
[[policy.rule]]
evidence = [
  { points = 4, all = { T = '>= 0.9' } },
  { points = 1, all = { T = '>= 0.6' } },
  { points = -1, all = { T = '<= 0.2' } },
]
[[policy]]
name = 'Mild'
rule = [{ evidence = [{ points = 1, all = { T = '>= 0.6' } }] }]
";

/// `dataset` and `rest` add lines to the config.
fn study(dataset: &str, rest: &str) -> Lab {
    Lab::with(&config(&format!("{CODED}\n{dataset}"), rest), DATA)
}

fn sizes(lab: &Lab) -> [f64; 2] {
    ["n_pathogenic", "n_benign"].map(|metric| lab.metric(metric))
}
