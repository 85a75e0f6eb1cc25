//! Assigns to route questions the texts that have no question's name or label.

use super::found::{Link, Located, Precedence};
use crate::base::fingerprint::Fingerprint;
use crate::grading::rubric::Rubric;
use crate::intake::submission::stem;
use crate::reading::Evidence;
use crate::reading::vocabulary::names_search;

/// Weighs each of the sources `texts` for the `lone` question, and for each route question whose start it
/// prints. The `only` work of a student is taken for the `lone` question in any case.
pub fn place_unnamed(
    found: &mut Located,
    rubric: &Rubric,
    lone: Option<usize>,
    texts: &[usize],
    only: Option<usize>,
) {
    let stem_of = |found: &Located, source: usize| {
        stem(found.sources[source].written.name.rsplit('/').next().unwrap_or_default()).to_owned()
    };
    // The question whose id each file's name seems to misspell.
    let meant = Vec::from_iter(texts.iter().map(|&source| rubric.labels.resembling(&stem_of(found, source))));
    for (at, question) in rubric.questions.iter().enumerate() {
        let rank = |(&source, _): (&usize, _)| {
            let (text, is_lone) = (&found.sources[source], lone == Some(at));
            let whole = text.readable(text.whole());
            let link = if question.is_started_in(whole) { Link::PrintsStart } else { Link::Unnamed };
            let is_weighed = question.is_route() && (is_lone || link == Link::PrintsStart);
            let evidence = if is_weighed { question.kind.weigh(whole) } else { Evidence::Stray };
            // A file's name is a heading too.
            let most = if names_search(&stem_of(found, source)) { Evidence::Weak } else { Evidence::Strong };
            (evidence > Evidence::Stray || (is_lone && only == Some(source)))
                .then(|| (source, Precedence::new(text.kind, link, evidence.min(most))))
        };
        let ranked = texts.iter().zip(&meant).filter(|(_, meant)| meant.is_none_or(|meant| meant == at));
        let ranked = Vec::from_iter(ranked.filter_map(rank));
        let best = ranked.iter().map(|(_, rank)| *rank).min();
        let is_claimed = best.is_some_and(|best| found.is_claimed(at, best));
        for (source, rank) in ranked {
            if is_claimed {
                may_be_meant(found, Some(at), source, Some(rank));
            } else {
                found.unnamed_route = Some(found.whole(source));
                found.take(at, found.whole(source), rank.link, rank.evidence.0);
            }
        }
    }
    let used = found.used();
    for (&source, meant) in texts.iter().zip(meant) {
        if !used[source] && (meant.is_some() || only == Some(source)) {
            may_be_meant(found, meant, source, None);
        }
    }
}

fn may_be_meant(found: &mut Located, question: Option<usize>, source: usize, rank: Option<Precedence>) {
    let text = &found.sources[source];
    let fingerprint = text.kind.is_prose().then(|| Fingerprint::of_text(&text.written.text));
    found.near_miss_in(question, fingerprint, found.whole(source)).rank = rank;
}
