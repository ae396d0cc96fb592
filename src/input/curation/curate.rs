//! The order of steps that decides which rows stay: read, transcript, join, scope, filter, exclude.

use foldhash::HashMap;

use super::classes::Labeller;
use super::files::DatasetSources;
use super::join::{self, JoinRequest};
use super::keeper::ReadingRules;
use super::link::JoinRole;
use super::match_count::count_matches;
use super::panel::PanelSifter;
use super::pool::Pool;
use super::scan::SheetSource;

use super::slot::{SheetId, Slots};
use super::transcript::Preferences;
use super::{builds, own_files, selection};
use crate::diagnostic::{Problem, Problems, Result, gather, quote};
use crate::host::Host;
use crate::input::recipe::{MultiAllelic, Recipe};
use crate::model::dataset::{IdleWords, JoinCount, LabelTerm, Reason};
use crate::model::variant::{Build, NamePart, SiteKey};

/// A dataset's rows after every step that looks at single rows.
pub struct Curated {
    /// A variant may still have several live rows.
    pub pool: Pool,
    /// Where the pool keeps each column.
    pub slots: Slots,
    /// What the dataset's account will say of these steps.
    pub notes: CurationNotes,
}

/// What was learned on the way, besides the rows' fates.
pub struct CurationNotes {
    /// The genome build, if the config, a header or the rows declare it.
    pub build: Option<String>,
    /// The first choice of transcript is a list, and no row is on any of its transcripts.
    pub idle_transcript_list: bool,
    /// One for each joined file.
    pub joins: Vec<JoinCount>,
    /// The exclusion lists that matched no variant at all.
    pub idle_exclusions: Vec<Reason>,
    /// For each filter that has words which no row has.
    pub idle_words: Vec<IdleWords>,
    /// Each classification among the live rows.
    pub label_terms: Vec<LabelTerm>,
    /// For each variant, whether the files show its type.
    pub is_type_shown: Vec<bool>,
}

/// Faults in single rows go to `problems` and the work goes on, so that those in scores are
/// reported with them.
pub fn curate(
    host: Host<'_>,
    recipe: &Recipe,
    score_columns: &[&str],
    problems: &mut Problems,
) -> Result<Curated> {
    let in_main_file = |problem: Problem| problem.at(&recipe.files[0].file.path);
    let files = DatasetSources::open(host, recipe, score_columns)?;
    let slots = files.slots;
    let preferences = Preferences::load(host, &recipe.transcript)?;

    let reading = ReadingRules {
        preferences: &preferences,
        build: files.build.as_deref(),
    };

    let has_own_names = files.own[0].key_columns.naming.is_stated();
    let panel = PanelSifter::of(host, recipe, &files.own, &slots)?;
    let mut pool = own_files::read(files.own, panel, files.identity, recipe, reading, problems)?;

    let build = reading
        .build
        .or(builds::only_build(&pool.own).map(Build::name));
    let reading = ReadingRules { build, ..reading };
    add_joins(&mut pool, files.joined, &slots, reading, has_own_names)?;
    let lists = files.excluded.into_iter();
    let listed = gather(lists.map(|list| join::listed(&pool, list, reading)))?;
    problems.keep(check_transcripts_are_named(&pool, &preferences).map_err(in_main_file));

    let labeller = Labeller::new(&pool, recipe, slots.label);
    labeller.assign(&mut pool);
    let selected = selection::select(host, &mut pool, recipe, &slots, &labeller);
    // Two builds explain a join that fails, which explains the faults of the filters on its
    // columns. So each goes alone.
    let build_of_rows = builds::surviving_build(&pool)?;
    let joins = count_matches(&pool, &recipe.joins, &selected.is_expected_in_joins)?;
    problems.append(selected.problems);

    if recipe.multi_allelic == MultiAllelic::Drop {
        drop_multi_allelic(&mut pool).map_err(in_main_file)?;
    }
    let notes = CurationNotes {
        build: build.or(build_of_rows.map(Build::name)).map(String::from),
        idle_transcript_list: is_transcript_list_idle(&pool, &preferences),
        joins,
        idle_exclusions: exclude(&mut pool, recipe, &listed),
        idle_words: selected.idle_words,
        label_terms: problems.keep(labeller.terms(&pool)).unwrap_or_default(),
        is_type_shown: selected.is_type_shown,
    };
    Ok(Curated { pool, slots, notes })
}

fn add_joins(
    pool: &mut Pool,
    sources: Vec<SheetSource>,
    slots: &Slots,
    reading: ReadingRules<'_>,
    is_transcript_stated: bool,
) -> Result<()> {
    for (number, source) in sources.into_iter().enumerate() {
        let request = JoinRequest {
            role: match slots.label {
                Some(slot) if slot.sheet == SheetId::Joined(number) => JoinRole::Labels,
                _ => JoinRole::Annotation,
            },
            amino_acids: &slots.amino_acids[number],
            is_transcript_stated,
        };
        join::join(pool, source, reading, request)?;
    }
    Ok(())
}

fn check_transcripts_are_named(pool: &Pool, preferences: &Preferences) -> Result<(), Problem> {
    const MESSAGE: &str =
        "a list of transcripts is given, but no column names the transcript of a row";
    const HINT: &str = "it is looked for as Feature, Feature_ID, Transcript, transcript_id \
                        or Ensembl_transcriptid";

    if preferences.has_list() && !pool.sheets().any(|sheet| sheet.names_transcripts) {
        return Err(Problem::new(MESSAGE).hint(HINT));
    }
    Ok(())
}

fn is_transcript_list_idle(pool: &Pool, preferences: &Preferences) -> bool {
    let mut rows = pool.sheets().flat_map(|sheet| &sheet.rows);
    preferences.starts_with_list() && !rows.any(|row| row.transcript.rank.is_first_choice())
}

/// Removes the live variants that share their position with another.
fn drop_multi_allelic(pool: &mut Pool) -> Result<(), Problem> {
    let mut by_locus: HashMap<(String, u64), Vec<usize>> = HashMap::default();
    for variant in (0..pool.variants()).filter(|variant| pool.has_live_row(*variant)) {
        let site = SiteKey::from_key(pool.names.part(variant, NamePart::Site));
        let (chrom, pos) = site
            .locus()
            .ok_or_else(|| has_no_position(pool.shown_name(variant)))?;
        by_locus
            .entry((chrom.into(), pos))
            .or_default()
            .push(variant);
    }

    let sharing = by_locus.into_values().filter(|variants| variants.len() > 1);
    let sharing: Vec<usize> = sharing.flatten().collect();
    let step = pool.add_step(Reason::MultiAllelic);
    for variant in sharing {
        pool.remove(variant, step);
    }
    Ok(())
}

fn has_no_position(name: &str) -> Problem {
    let message = format!(
        "multi_allelic = \"drop\" needs positions, and the variant {} has none",
        quote(name)
    );
    Problem::new(message).hint("identify variants by chrom, pos, ref and alt")
}

/// Removes the variants that are `listed` for each exclusion. Gives the exclusions that list none.
fn exclude(pool: &mut Pool, recipe: &Recipe, listed: &[Vec<bool>]) -> Vec<Reason> {
    let mut idle = Vec::new();
    for (exclusion, is_listed) in recipe.exclusions.iter().zip(listed) {
        let step = pool.add_step(exclusion.reason.clone());
        for variant in (0..pool.variants()).filter(|variant| is_listed[*variant]) {
            pool.remove(variant, step);
        }

        if !is_listed.contains(&true) {
            idle.push(exclusion.reason.clone());
        }
    }
    idle
}
