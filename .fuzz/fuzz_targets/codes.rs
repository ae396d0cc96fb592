//! A cell of ACMG codes: it is refused with a reason, or read the same in any letter case.
#![no_main]

use predval::model::acmg::read_codes;
use predval::model::settings::ClassificationSettings;

libfuzzer_sys::fuzz_target!(|cell: &str| {
    match read_codes(cell) {
        Ok(codes) => {
            assert_eq!(read_codes(&cell.to_ascii_lowercase()), Ok(codes));
            if let Some(codes) = codes {
                let change =
                    codes.reclassified(codes.computational(), ClassificationSettings::default());
                assert_eq!(change.is_change(), change.by_cap_alone);
            }
        }
        Err(faults) => {
            assert!(!faults.is_empty());
            assert!(faults.iter().all(|fault| !fault.message().is_empty()));
        }
    }
});
