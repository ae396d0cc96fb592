//! Rules, and the names of variants.
#![no_main]

use predval::model::rule::Cutoff;
use predval::model::variant::key_of;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Cutoff>() {
        assert_eq!(rule.to_string().parse::<Cutoff>().unwrap(), rule);
    }
    let _ = key_of(&key_of(text));
});
