//! The level that teaches a rule, to which the rule's entry links.

use crate::campaign::LevelList;
use crate::match3::Rule;
use crate::ui::Context;
use crate::ui::looks::name_of;
use crate::ui::screen::Go;
use crate::ui::widgets::{Dialog, Entry};

#[derive(Clone)]
pub(super) struct Lesson {
    /// The name of the rule.
    subject: String,
    campaign: LevelList,
    index: usize,
}

impl Lesson {
    pub(super) fn on(rule: &Rule, campaigns: &[LevelList], cx: &Context) -> Option<Self> {
        campaigns.iter().find_map(|campaign| {
            let index = campaign.lesson_on(&rule.id)?;
            Some(Self { subject: name_of(rule, cx.view.lang).into(), campaign: campaign.clone(), index })
        })
    }

    /// Such as "School 7".
    fn place(&self, cx: &Context) -> String {
        format!("{} {}", self.campaign.name.get(cx.view.lang), self.index + 1)
    }

    pub(super) fn link(&self, cx: &Context) -> String {
        t!(cx, "guide.lesson", place = self.place(cx), name = self.campaign.entry(self.index).name.get(cx.view.lang))
    }

    pub(super) fn open(self) -> Go {
        Go::Practise(Box::new(self.campaign), self.index)
    }

    /// Asks for one of them, or for none.
    pub(super) fn dialog<'a>(lessons: impl Iterator<Item = &'a Self>, cx: &Context) -> Dialog<Option<Self>> {
        let entry = |lesson: &Self| Entry::new(Some(lesson.clone()), &lesson.subject).note(lesson.place(cx));
        Dialog::new(t!(cx, "guide.lessons"), Vec::new(), lessons.map(entry)).escape(None)
    }
}
