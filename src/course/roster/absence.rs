//! Students for whom no work was found, and who must still get no zero.

use super::index::RosterIndex;
use super::join::wait_if_absent;
use super::{Member, Roster, UngradedStudent};
use crate::base::message::Message;
use crate::base::text::{list, quote};
use crate::grading::marksheet::{Marksheet, ReviewReason, Status};
use crate::intake::platform::Stage;
use std::collections::HashSet;

impl Roster {
    pub(super) fn stage(&self, member: &Member) -> Stage {
        (self.layout.stage)(&self.table.records[member.row])
    }

    /// Settles who is not simply absent. `class` begins with the members, and `unread_texts` are from what
    /// was not read.
    pub(super) fn settle_absent(
        &mut self,
        class: &mut Vec<UngradedStudent>,
        unread_texts: &[String],
        warnings: &mut Vec<Message>,
    ) {
        // Another sheet may list another class, which was not set this homework.
        let sheet = |member: &Member| self.table.records[member.row].sheet.clone();
        let has_work = |(_, student): &(&Member, &UngradedStudent)| {
            matches!(student.status, Status::Submitted | Status::Waiting)
        };
        let in_use: HashSet<_> =
            self.members.iter().zip(&*class).filter(has_work).map(|(member, _)| sheet(member)).collect();
        let mut idle = Vec::new();
        for (member, student) in self.members.iter().zip(&mut *class) {
            if let Some(name) =
                sheet(member).filter(|_| !in_use.is_empty() && !in_use.contains(&sheet(member)))
            {
                student.status = Status::Excused;
                idle.push(quote(&name));
            }
        }
        idle.dedup();
        self.notes.extend(
            idle.iter().map(|name| format!("Nobody on its sheet {name} handed in, so they get no mark.")),
        );

        if !unread_texts.is_empty() {
            let index = RosterIndex::new(self);
            let named: HashSet<usize> =
                unread_texts.iter().flat_map(|text| index.by_anything(text)).copied().collect();
            let mut waiting = Vec::new();
            for (at, member) in self.members.iter().enumerate().filter(|(at, _)| named.contains(at)) {
                waiting.extend((class[at].status == Status::Absent).then(|| member.described()));
                wait_if_absent(&mut class[at]);
            }
            warnings.extend((!waiting.is_empty()).then(|| {
                let who = "Those who are named only in a row, a sheet or a folder that was not read";
                Message::new(format!("{who} wait: {}.", list(&waiting, 8)))
                    .advise("move their work among the rest, or remove what does not count")
            }));
        }
        if self.is_first_doubtful && class[0].status == Status::Absent {
            let (heading, _) = (self.members.remove(0), class.remove(0));
            self.notes[0] = format!(
                "{} is taken for a heading. If it is a student, begin the list with the line `name`.",
                quote(&heading.id)
            );
        }
    }

    /// Where a student's sheet bears a classmate's name, makes its marks wait, and the classmate too if absent.
    pub fn hold_misnamed(&self, book: &mut Marksheet) {
        let index = RosterIndex::new(self);
        for (at, member) in self.members.iter().enumerate() {
            let student = &mut book.students[at];
            let named = student.signed.as_ref().map_or(&[][..], |name| index.by_name(name));
            let is_own = named.contains(&at)
                || member.is_confirmed
                || student.receipt.group.is_some()
                || student.status != Status::Submitted;
            let Some(&other) = named.first().filter(|_| !is_own) else { continue };
            for answer in &mut student.answers {
                answer.review.get_or_insert(ReviewReason::NamesClassmate);
            }
            let classmate = &mut book.students[other];
            if classmate.status == Status::Absent {
                classmate.status = Status::Waiting;
                classmate.hold_all(book.columns.iter(), ReviewReason::WorkNotMatched);
            }
            book.warnings.push(
                format!(
                    "The sheet of {} bears the name of {}.",
                    member.described(),
                    self.members[other].described()
                )
                .into(),
            );
        }
    }

    /// Makes the absent students wait who have an extension or another attempt, so that they get no zero.
    pub fn hold_not_due(&self, book: &mut Marksheet) {
        let mut ids = Vec::new();
        for (member, student) in self.members.iter().zip(&mut book.students) {
            if student.status == Status::Absent
                && matches!(self.stage(member), Stage::Reopened | Stage::Extended)
            {
                student.status = Status::Waiting;
                student.hold_all(book.columns.iter(), ReviewReason::NotDue);
                ids.push(quote(&student.id));
            }
        }
        book.warnings.extend((!ids.is_empty()).then(|| {
            let who = "Those with an extension or a reopened attempt";
            Message::new(format!("{who} wait, and get no zero: {}.", list(&ids, 8)))
                .advise(format!("once their time is up, empty their status in {}", self.name()))
        }));
    }
}
