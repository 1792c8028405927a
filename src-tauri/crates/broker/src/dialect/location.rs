use super::Fields;
use crate::Result;
use crate::model::Location;

/// Reads `{file, line, column}`, `{fileName, lineNumber, columnNumber}` or `"file:line:column"`.
pub(super) fn read_location(fields: &mut Fields, key: &str) -> Result<Option<Location>> {
    let location = fields.object_or_text(key, from_object, from_text)?;
    Ok(location.filter(|location| !location.file.is_empty()))
}

/// A number that is no line or column counts as unknown: the edit is still worth having.
pub(super) fn read_position(fields: &mut Fields, key: &str) -> Result<Option<u32>> {
    let number = fields.number(key)?.and_then(|number| number.as_f64());
    Ok(number.filter(|number| f64::from(*number as u32) == *number).map(|number| number as u32))
}

fn from_object(fields: &mut Fields) -> Result<Location> {
    let file = fields.text("file")?.or(fields.text("fileName")?);
    Ok(Location {
        file: file.ok_or_else(|| fields.invalid("file", "is required"))?,
        line: read_position(fields, "line")?.or(read_position(fields, "lineNumber")?),
        column: read_position(fields, "column")?.or(read_position(fields, "columnNumber")?),
    })
}

fn from_text(text: String) -> Location {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (rest, digits) = text.rsplit_once(':')?;
        Some((rest, digits.parse().ok()?))
    }
    let (file, line, column) = match split_number(&text) {
        None => (text.as_str(), None, None),
        Some((rest, last)) => match split_number(rest) {
            None => (rest, Some(last), None),
            Some((file, line)) => (file, Some(line), Some(last)),
        },
    };
    Location { file: file.to_owned(), line, column }
}
