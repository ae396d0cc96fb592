//! Columns whose names show that they do not hold a preset's score.

use super::deltas::{self, SPLICEAI};
use super::preset::{Preset, ambiguous_columns, presets};
use crate::diagnostic::{Problem, quote};

/// What a format or an annotator puts before a column's name, outermost first.
const COLUMN_PREFIXES: [&str; 7] = [
    "info/", "csq/", "ann/", "extra/", "oc_", "dbnsfp_", "dbnsfp ",
];

/// The words that mark a rank.
const RANK_WORDS: [&str; 4] = ["rank", "ranked", "rscore", "percentile"];

impl Preset {
    /// Why `column` is not this predictor's score, if its name shows that.
    pub fn refusal(&self, column: &str) -> Option<String> {
        let name = folded(column);

        refuse_rank_score(column, &name)
            .or_else(|| self.refuse_look_alike(&name))
            .or_else(|| self.refuse_other_predictor(&name))
            .or_else(|| self.refuse_other_than_a_delta(column))
    }

    /// The problem with taking `column` for this predictor's score, if it has a refusal.
    pub(crate) fn refuse(&self, column: &str) -> Option<Problem> {
        let why = self.refusal(column)?;
        let message = format!(
            "the column {} is not the score of preset {}: {why}",
            quote(column),
            quote(&self.key)
        );

        let mut hint = String::from("name the column of the score itself");
        if let Some(usual) = self.column_in_place_of(column) {
            hint += &format!(", such as {}", quote(usual));
        }
        Some(Problem::new(message).hint(hint))
    }

    /// Its usual column, in the same module of OpenCRAVAT if it has one there.
    fn column_in_place_of(&self, column: &str) -> Option<&String> {
        let module_of = |column: &str| Some(folded(column)[1..].split_once('/')?.0.to_owned());
        let mut columns = self.columns.iter();
        columns
            .find(|usual| module_of(usual) == module_of(column))
            .or(self.columns.first())
    }

    fn refuse_other_than_a_delta(&self, column: &str) -> Option<String> {
        let why = deltas::refusal(column).filter(|_| self.key == SPLICEAI)?;
        Some(why.into())
    }

    fn refuse_look_alike(&self, name: &str) -> Option<String> {
        let mut look_alikes = self.refuses.iter();
        let (_, why) = look_alikes.find(|(part, _)| name.contains(*part))?;
        Some(why.clone())
    }

    fn refuse_other_predictor(&self, name: &str) -> Option<String> {
        let is_among = |columns: &[String]| columns.iter().any(|column| folded(column) == name);
        if is_among(ambiguous_columns()) {
            return None;
        }

        // "PolyPhen-2" is one preset's name, and may head a column of "PolyPhen-2 HumDiv".
        let may_be_own_name = folded(&self.name).starts_with(name);
        let is_owner = |preset: &&Preset| {
            is_among(&preset.columns) || (folded(&preset.name) == name && !may_be_own_name)
        };
        let owner = presets().iter().find(is_owner)?;
        (owner.key != self.key).then(|| format!("it is the column of {}", owner.name))
    }
}

/// A name without its file's, as in "scores.vcf:REVEL".
fn unqualified(column: &str) -> &str {
    column.rsplit(':').next().unwrap_or(column).trim()
}

/// What the spellings of one column share: its letters and digits, with `/` before them and after
/// OpenCRAVAT's module. `dbNSFP_CADD_raw` is `/caddraw`, and `CADD/Score` is `/cadd/score`.
fn folded(column: &str) -> String {
    let name = with_module_as_group(unqualified(column)).to_lowercase();
    let mut bare = name.trim_start_matches('#');
    for prefix in COLUMN_PREFIXES {
        bare = bare.strip_prefix(prefix).unwrap_or(bare);
    }

    let is_kept = |letter: &char| letter.is_alphanumeric() || *letter == '/';
    format!("/{bare}").chars().filter(is_kept).collect()
}

/// OpenCRAVAT's other reports write `CADD/Score` as `cadd__score` or `cadd.score`.
fn with_module_as_group(name: &str) -> String {
    let is_identifier = |text: &str| {
        let is_allowed = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '_');
        text.starts_with(char::is_lowercase) && text.chars().all(is_allowed)
    };

    let bare = name.strip_prefix("OC_").unwrap_or(name);
    match bare.split_once("__").or_else(|| bare.split_once('.')) {
        Some((module, column)) if is_identifier(module) && is_identifier(column) => {
            format!("{module}/{column}")
        }
        _ => name.into(),
    }
}

fn refuse_rank_score(column: &str, name: &str) -> Option<String> {
    let is_rank_word = |word: &str| {
        RANK_WORDS
            .iter()
            .any(|rank| rank.eq_ignore_ascii_case(word))
    };
    let mut words = unqualified(column).split(|letter: char| !letter.is_alphabetic());
    if !name.contains("rankscore") && !words.any(is_rank_word) {
        return None;
    }

    let reversed = if name.contains("converted") {
        ", and reversed"
    } else {
        ""
    };
    Some(format!(
        "a rank score is the score's rank among all variants{reversed}, \
         so thresholds for the score do not apply"
    ))
}

#[cfg(test)]
mod tests {
    use super::super::preset::preset;
    use super::*;

    #[test]
    fn every_preset_accepts_its_own_columns() {
        for preset in presets() {
            for column in preset.columns.iter().chain([&preset.name]) {
                assert_eq!(preset.refusal(column), None, "{column}");
            }
        }
    }

    #[test]
    fn every_look_alike_is_written_as_names_are_folded() {
        for part in presets().iter().flat_map(|preset| preset.refuses.keys()) {
            assert!(folded(part).ends_with(part));
        }
    }

    #[test]
    fn look_alike_columns_are_refused() {
        let look_alikes = [
            ("sift", "SIFT_converted_rankscore"),
            ("sift", "dbNSFP_SIFT4G_score"),
            ("sift", "SIFT 4G"),
            ("sift", "SIFT/Score"),
            ("sift4g", "CSQ/SIFT"),
            ("revel", "REVEL/Rank Score"),
            ("revel", "CSQ/ClinPred"),
            ("revel", "AlphaMissense"),
            ("alphamissense", "scores.xlsx:revel"),
            ("revel", "Extra/clinpred"),
            ("polyphen2-hdiv", "Polyphen2_HVAR_score"),
            ("polyphen2-hvar", "PolyPhen-2/HVAR Rank Score"),
            ("bayesdel-noaf", "BayesDel_addAF_score"),
            ("bayesdel-noaf", "BayesDel/Score (AF)"),
            ("bayesdel-noaf", "score (af)"),
            ("bayesdel-addaf", "BayesDel/Score (no AF)"),
            ("cadd-phred", "CADD_raw"),
            ("cadd-phred", "RawScore"),
            ("cadd-phred", "report.tsv:cadd/score"),
            ("cadd-phred", "CADD Exome/Score"),
            ("cadd-phred", "OC_cadd__score"),
            ("cadd-phred", "cadd_exome.score"),
            ("mutpred2", "MutPred_score"),
            ("mutpred2", "INFO/dbNSFP_MutPred_score"),
            ("mutpred2", "MutPred/Score"),
            ("fathmm", "fathmm-MKL_coding_score"),
            ("fathmm", "fathmm-XF_coding_score"),
            ("fathmm", "FATHMM XF Coding/Score"),
            ("gerp", "dbNSFP_GERP___NR"),
            ("gerp", "GERP++/Neutral Rate"),
            ("gerp", "GERP++/RS Ranked Score"),
            ("phylop100", "PhyloP/Mamm Score"),
            ("phylop100", "PhyloP/Primate Score"),
            ("phylop100", "PhyloP/Vert Ranked Score"),
            ("vest4", "VEST4/P-value"),
            ("varity-r", "VARITY_R/VARITY_ER"),
            ("mutationtaster", "MutationTaster_score"),
            ("mutationtaster", "MutationTaster/Score"),
            ("primateai", "score_PAI3D"),
            ("primateai-3d", "PrimateAI_score"),
            ("primateai-3d", "percentile_PAI3D"),
            ("eve", "popEVE_SCORE"),
            ("popeve", "EVE_SCORE"),
            ("popeve", "popEVE_pop_adjusted_EVE"),
            ("gmvp", "dbNSFP_MVP_score"),
        ];

        for (key, column) in look_alikes {
            let refusal = preset(key).unwrap().refusal(column);
            assert!(refusal.is_some(), "{key} took {column}");
        }
    }

    #[test]
    fn a_laboratorys_own_names_are_accepted() {
        let names = [
            ("cadd-phred", "CADD score"),
            ("cadd-phred", "CADD.score"),
            ("cadd-phred", "raw.tsv:PHRED"),
            ("sift", "sift_score"),
            ("revel", "Franklin REVEL"),
            ("polyphen2-hdiv", "PolyPhen-2 score"),
            ("polyphen2-hdiv", "PolyPhen-2"),
            ("bayesdel-noaf", "BayesDel"),
            ("mutpred2", "MutPred"),
            ("gmvp", "dbNSFP_gMVP_score"),
        ];

        for (key, column) in names {
            assert_eq!(preset(key).unwrap().refusal(column), None, "{column}");
        }
    }
}
