//! `--integer-ids`, for a server that cannot read a string id.

use std::collections::HashMap;

use crate::json::{Json, Splices};
use crate::message::Id;

/// Far from where clients count their own ids, and within 32 bits.
const FIRST: i64 = 1 << 30;

#[derive(Default)]
pub struct IntegerIds {
    /// The integer that stands for an id, and that id as the client spelled it.
    lent: HashMap<i64, (Id, String)>,
    count: i64,
}

impl IntegerIds {
    /// An integer is changed only if it is lent already. `is_open` tells the client's own that are in use.
    pub fn lend(
        &mut self,
        id: &Id,
        spelled: Json<'_>,
        is_open: impl Fn(&Id) -> bool,
        splices: &mut Splices<'_>,
    ) {
        if matches!(id, Id::Integer(number) if !self.lent.contains_key(number)) {
            return;
        }
        while is_open(&Id::Integer(FIRST + self.count)) {
            self.count += 1;
        }
        let number = FIRST + self.count;
        self.count += 1;
        self.lent.insert(number, (id.clone(), spelled.text().to_owned()));
        splices.replace(spelled, number.to_string());
    }

    /// The integer stays lent, because a cancelled request may still be answered.
    pub fn follow_cancellation(&self, id: &Id, spelled: Json<'_>, splices: &mut Splices<'_>) {
        let lent_for_it = self.lent.iter().filter(|(_, (original, _))| original == id);
        if let Some(latest) = lent_for_it.map(|(number, _)| number).max() {
            splices.replace(spelled, latest.to_string());
        }
    }

    /// Gives an answer the client's own id, and returns that.
    pub fn restore(&mut self, id: Id, spelled: Json<'_>, splices: &mut Splices<'_>) -> Id {
        let Id::Integer(number) = id else { return id };
        let Some((original, spelling)) = self.lent.remove(&number) else { return id };
        splices.replace(spelled, spelling);
        original
    }
}
