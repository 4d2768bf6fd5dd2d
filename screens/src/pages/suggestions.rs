//! The page of suggestions, what the owner does with one, and the draft of all rules anew.

use askama::Template;
use thereabouts_core::policy::{Preview, Rulebook};
use thereabouts_core::{Problem, Suggestion, SuggestionId, TaskHandle};
use thereabouts_wording::Wording;

use super::suggestion_card::Card;
use crate::app::SpotLabels;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Sheet, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "suggestions.html")]
struct Suggestions {
    words: Wording,
    cards: Vec<Card>,
    is_looking: bool,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    cx.app.worker.catch_up(cx.now);
    let is_looking = cx.app.worker.is_learning();
    let card = |suggestion| Card::new(cx, &with_proposed_names(cx, suggestion)?);
    let cards = cx.agent.learning().suggestions()?.into_iter().map(card).collect::<Result<Vec<_>>>()?;
    let is_empty = cards.is_empty();
    let suggestions = Suggestions { words: cx.words.clone(), cards, is_looking };
    let page = Page::new(Tab::Rules, cx.say("suggestions-title"), &suggestions)?.back("rules");
    // What the owner is about to accept must not change under their thumb.
    Ok(if is_empty { page.live() } else { page })
}

fn with_proposed_names(cx: &Cx<'_>, suggestion: Suggestion) -> Result<Suggestion> {
    let on_map = |point| cx.app.atlas.standing_at(point).map(|poi| poi.name);
    Ok(cx.words.with_names_from_map(suggestion, &cx.agent.rules().policy()?, on_map))
}

impl SpotLabels {
    fn read(cx: &Cx<'_>) -> Result<Self> {
        let names = cx.fields.all("name");
        let kinds = (0..names.len()).map(|nth| cx.fields.optional(&format!("kind-{nth}"))).collect::<Result<_>>()?;
        Ok(Self { names, kinds })
    }

    pub fn put_on(&self, cx: &Cx<'_>, id: SuggestionId) -> Result<Suggestion> {
        let mut suggestion = with_proposed_names(cx, cx.agent.learning().suggestion(id)?)?;
        suggestion.give_names(&self.names, &cx.agent.rules().policy()?)?;
        suggestion.give_kinds(&self.kinds);
        Ok(suggestion)
    }
}

pub fn accept(cx: &Cx<'_>) -> Result<Step> {
    let id = SuggestionId(cx.fields.get("id")?);
    let labels = SpotLabels::read(cx)?;
    let Suggestion { change, .. } = labels.put_on(cx, id)?;
    if cx.fields.has("alter") {
        // An address must hold no name, so the names wait here for the rule's form.
        *cx.app.spot_labels.lock() = labels;
        return Ok(Step::Go(format!("rule?suggestion={}", id.0)));
    }
    // The card has shown who would newly see what, but a kind can bring other rules to bear on a place.
    let as_shown = SpotLabels { kinds: vec![], ..labels }.put_on(cx, id)?.change;
    if change != as_shown && !cx.is_confirmed() {
        let policy = cx.agent.rules().policy()?;
        let [shown, real] = [&as_shown, &change].map(|change| Rulebook::new(policy.changed(change, cx.now.time)?));
        let mut beyond_the_card = Preview::new(&shown?, &real?, cx.agent.rules().version()?, cx.now);
        // A kind can also be one of whose arrivals a contact is told.
        beyond_the_card.changes = cx.agent.preview(&change, cx.now)?.changes;
        if beyond_the_card.widens() {
            let sheet = cx.sheet(cx.say("sheet-share-more"), cx.say("sheet-confirm"));
            return Ok(Step::Ask(sheet.showing(beyond_the_card)));
        }
    }
    let version = cx.agent.learning().accept(id, cx.now, Some(change))?;
    cx.changed(Some(version), "", cx.say("rules-changed"))
}

pub fn dismiss(cx: &Cx<'_>) -> Result<Step> {
    let id = cx.fields.get("id")?;
    cx.agent.learning().dismiss(SuggestionId(id), cx.now)?;
    cx.taught(Some(format!("dismiss-undo?id={id}")), "", cx.say("suggestions-dismissed"))
}

pub fn undo_dismissal(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.learning().undo_dismissal(SuggestionId(cx.fields.get("id")?), cx.now)?;
    cx.taught(None, "", cx.say("rules-undone"))
}

pub fn draft(cx: &Cx<'_>) -> Result<Step> {
    let draft = cx.agent.learning().draft_policy(cx.now, &TaskHandle::default())?;
    let draft = draft.ok_or(Problem::TooFewAnswers)?;
    let fit = match draft.accuracy {
        Some(accuracy) => cx
            .say("suggestions-draft-fit")
            .with("count", draft.answers)
            .with("percent", f64::from(accuracy * 100.0).floor()),
        None => cx.say("suggestions-draft-untried"),
    };
    let breaks = cx.say("suggestions-draft-goes-against").with("count", draft.breaks.count);
    let breaks = (draft.breaks.count > 0).then(|| breaks.into()).into_iter();
    let examples = draft.breaks.examples.iter().map(|example| cx.words.example(example));
    let sheet = draft.rules.iter().map(|rule| cx.words.rule(rule)).chain(breaks).chain(examples).fold(
        cx.sheet(cx.say("suggestions-draft-question"), cx.say("suggestions-draft-confirm")).saying(fit),
        Sheet::saying,
    );
    cx.change_asking(Some(sheet), &draft.change, "rules", cx.say("rules-changed"))
}
