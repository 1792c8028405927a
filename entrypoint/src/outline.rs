//! Finds whom to answer for a line that is too long to hold, or that is not valid JSON.

use crate::json::Json;

/// Enough for an id. Of longer members only the key matters.
const MAX_MEMBER_BYTES: usize = 4096;

/// What the members of a line's outermost object say. It reads the line in pieces, and keeps none.
#[derive(Default)]
pub struct Outline {
    id: Option<String>,
    has_method: bool,
    has_outcome: bool,
    member: Vec<u8>,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Outline {
    pub fn of(bytes: &[u8]) -> Self {
        let mut outline = Self::default();
        outline.read(bytes);
        outline
    }

    pub fn read(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let depth_before = self.depth;
            let is_structure = !self.is_in_string;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = self.is_in_string,
                b'"' => self.is_in_string = !self.is_in_string,
                b'{' | b'[' if is_structure => self.depth += 1,
                b'}' | b']' if is_structure => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if self.depth == 0 || (self.depth == 1 && is_structure && byte == b',') {
                self.end_member();
            } else if depth_before > 0 && self.member.len() < MAX_MEMBER_BYTES {
                self.member.push(byte);
            }
        }
    }

    /// The id as it was written, and whether the line is an answer.
    pub fn finish(mut self) -> (Option<String>, bool) {
        self.end_member();
        (self.id, self.has_outcome && !self.has_method)
    }

    fn end_member(&mut self) {
        let member = String::from_utf8_lossy(&self.member);
        if let Some((key, value)) = member.split_once(':') {
            match key.trim() {
                r#""id""# => self.id = Json::parse(value).map(|id| id.text().to_owned()),
                r#""method""# => self.has_method = true,
                r#""result""# | r#""error""# => self.has_outcome = true,
                _ => {}
            }
        }
        self.member.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_outermost_id_however_the_line_is_cut() {
        for (line, id, is_answer) in [
            (r#"{"id":7,"method":"a","params":{"x":NaN}}"#, Some("7"), false),
            (r#"{"method":"a","params":{"id":1,"x":"\\\"},"}, "id" : "a:b,"}"#, Some(r#""a:b,""#), false),
            (r#"{"method":"a","id":7"#, Some("7"), false),
            (r#"{"result":{"text":"\\"},"id":3}"#, Some("3"), true),
            (r#"[{"id":1,"method":"a"}]"#, None, false),
            (r#"{"id":NaN}]]"#, None, false),
        ] {
            for cut in 0..line.len() {
                let mut outline = Outline::of(&line.as_bytes()[..cut]);
                outline.read(&line.as_bytes()[cut..]);
                assert_eq!(outline.finish(), (id.map(str::to_owned), is_answer), "{line}");
            }
        }
    }
}
