//! How the model's types are written in columns.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::de::value::{Error as NameError, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::machine::detect::FoundBy;
use crate::model::{
    Author, CallOutcome, Content, Evidence, FileDiff, Kind, Message, PictureId, PictureRole, Pin,
    ReportedPage, Shape, Status, Verdict,
};
use crate::render::summary::Brief;
use crate::{AgentId, AnnotationId, BootstrapId, ProjectId, SessionId, Time, json};

#[derive(Serialize, Deserialize)]
pub(super) struct Diffs(pub Vec<FileDiff>);

#[derive(Serialize, Deserialize)]
pub(super) struct PictureIds(pub Vec<PictureId>);

/// As `group_concat` joins them.
#[derive(Default)]
pub(super) struct PictureRoles(pub Vec<PictureRole>);

impl FromSql for PictureRoles {
    fn column_result(column: ValueRef<'_>) -> FromSqlResult<Self> {
        let roles = column.as_str()?.split(',').map(|role| PictureRole::column_result(role.into()));
        roles.collect::<FromSqlResult<_>>().map(Self)
    }
}

macro_rules! columns {
    ($($name:ty),+; |$written:ident| $write:expr; |$column:ident| $read:expr) => {$(
        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                let $written = self;
                Ok($write.into())
            }
        }

        impl FromSql for $name {
            fn column_result($column: ValueRef<'_>) -> FromSqlResult<Self> {
                $read
            }
        }
    )+};
}

columns!(
    AgentId, AnnotationId, BootstrapId, ProjectId, SessionId;
    |id| id.as_str();
    |column| String::column_result(column).map(Self::from)
);

columns!(
    Author, CallOutcome, FoundBy, Kind, PictureRole, Status, Verdict;
    |variant| json::to_text(variant).replace('"', "");
    |column| Self::deserialize(StrDeserializer::<NameError>::new(column.as_str()?)).map_err(FromSqlError::other)
);

// The parser's own message may quote page text, which must stay out of the log.
columns!(
    Brief, Content, Diffs, Evidence, Message, PictureIds, Pin, ReportedPage, Shape;
    |record| json::to_text(record);
    |column| serde_json::from_str(column.as_str()?).map_err(|_| FromSqlError::InvalidType)
);

columns!(
    Time;
    |time| time.epoch_ms();
    |column| column.as_i64().and_then(|ms| Time::from_epoch_ms(ms).ok_or(FromSqlError::OutOfRange(ms)))
);
