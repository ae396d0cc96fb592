//! One variant's name, in any notation.
#![no_main]

use predval::model::variant::{CodingChange, NameIndex, ProteinChange, SiteKey, VariantName};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(change) = CodingChange::parse(text) {
        assert_eq!(CodingChange::parse(&change.to_string()), Some(change));
    }
    if let Some(change) = ProteinChange::parse(text) {
        assert_eq!(ProteinChange::parse(&change.to_string()), Some(change));
    }

    // A run folder may hold any text as a position.
    let stored = SiteKey::from_key(text);
    let _ = (stored.locus(), stored.changes_length());

    let Ok(name) = VariantName::parse(text) else {
        return;
    };
    let _ = name.variant_type();
    if !name.lacks_gene() {
        let mut index = NameIndex::default();
        let mut alike = Vec::new();
        index.insert(0, &name);
        index.find(&name, &mut alike);
        assert!(alike == [0] && name.is_same_variant(&name));
    }
});
