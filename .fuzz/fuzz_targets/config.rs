//! Configs, on a fixed table.
#![no_main]

use predval_fuzz::{Depth, try_study};

const DATA: &[u8] =
    b"c,p,r,a,class,gene,score,word\n1,1,A,G,P,X,0.9,D\n1,2,A,G,P,Y,0.4,T\n1,3,A,G,B,X,0.1,T\n2,1,A,G,B,Y,,D\n";

libfuzzer_sys::fuzz_target!(|config: &[u8]| try_study(config, DATA, Depth::run_one_in(3, config)));
